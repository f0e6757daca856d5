package regress

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/formats"
	"opreduce/internal/shell"
	"opreduce/job"
)

// gpuSpecs gives the target config in XLA's tree for a word of a GPU's name. The first that fits is taken.
var gpuSpecs = [][2]string{
	{"a100 80gb pcie", "a100_pcie_80"}, {"a100-sxm4-40", "a100_sxm_40"}, {"a100", "a100_sxm_80"}, {"a6000", "a6000"},
	{"h100 pcie", "h100_pcie"}, {"h100", "h100_sxm"}, {"h200", "h200"}, {"gb200", "gb200"}, {"gb300", "gb300"}, {"b200", "b200"}, {"b300", "b300"},
	{"rtx pro 6000", "rtx6000pro"}, {"p100", "p100"}, {"v100", "v100"}, {"mi2", "mi200"}, {"mi35", "mi350"}, {"mi3", "mi300"},
}

var (
	scheduled   = regexp.MustCompile(`\bis_scheduled\s*=\s*true`)
	partitioned = regexp.MustCompile(`\b(?:num_partitions|replica_count|num_replicas)\s*=\s*(?:[2-9]|\d\d)`)
)

// xlaCommands returns the commands of XLA's own tools for a module that was run through jaxlib.
func (w writer) xlaCommands(test *Test) (commands []string, err error) {
	d, module := w.Details, w.programName()
	onCPU := w.Target == "" && w.Device == "CPU"
	// hlo-opt needs no device, and compiles for any number of them.
	onlyCompiles := w.Target != "" || d.Evidence.Compiling && partitioned.MatchString(w.program())
	var command []string
	switch isMLIR := w.Format == formats.MLIR; {
	case d.Failure.InConversion && !isMLIR: // jaxlib takes this way on the CPU
		commands = []string{"hlo-translate --hlo-to-mlir " + module + " > module.mlir"}
		command = []string{"run_hlo_module", "module.mlir", "--input_format=stablehlo"}
	case onlyCompiles && isMLIR:
		commands = []string{"hlo-translate --mlir-to-hlo --print-large-constants " + module + " > module.hlo"}
		command = []string{"hlo-opt", "module.hlo"}
	case onlyCompiles:
		command = []string{"hlo-opt", module}
	case isMLIR:
		command = []string{"run_hlo_module", module, "--input_format=stablehlo"}
	default:
		command = []string{"run_hlo_module", module, "--input_format=hlo"}
	}
	command = append(command, map[bool]string{true: "--platform=cpu", false: "--platform=gpu"}[onCPU])
	if command[0] == "hlo-opt" {
		command = append(command, "--stage=llvm")
	} else {
		command = append(command, w.runnerFlags()...)
	}
	if len(test.Data) > 0 {
		w.warn("run_hlo_module makes up its arguments, and the bug may need the result's own; a test whose path ends in .py uses those")
		clear(test.Data)
	}
	line := shell.Join(append(command, w.xlaFlags()...)...)
	if w.Target != "" {
		config, err := w.targetConfig(test)
		if err != nil {
			return nil, err
		}
		line += " --xla_gpu_autotune_level=0 --xla_gpu_target_config_filename=" + theFolder + "/" + shell.Quote(config)
	}
	return append(commands, line), nil
}

func (w writer) runnerFlags() (flags []string) {
	if scheduled.MatchString(w.program()) {
		flags = append(flags, "--run_test_hlo_passes=false")
	}
	if rtol, atol := w.tolerances(); rtol != "" {
		return append(flags, "--reference_platform=Interpreter", "--rel_error_bound="+rtol, "--abs_error_bound="+atol)
	}
	return append(flags, "--reference_platform=")
}

// xlaFlags returns the flags that the failure needs. XLA's tools take those of XLA_FLAGS as their own.
func (w writer) xlaFlags() (flags []string) {
	c := w.Details.Candidate
	if flags = slices.Clone(c.Command); c.Command == nil {
		flags = slices.Clone(w.Details.Spec.Args)
	}
	for _, setting := range c.Env {
		if value, ok := strings.CutPrefix(setting, "XLA_FLAGS="); ok {
			flags = append(flags, strings.Fields(value)...)
		}
	}
	return slices.DeleteFunc(flags, func(flag string) bool { return !strings.HasPrefix(flag, "--xla_") })
}

// targetConfig returns the path of the target's description, from a test in xla/backends/gpu/tests.
func (w writer) targetConfig(test *Test) (string, error) {
	if config, err := os.ReadFile(w.Details.Spec.Target); err == nil {
		path := filepath.Join(w.dataDir(), "target.txtpb")
		test.Data[path] = config
		return path, nil
	}
	for _, spec := range gpuSpecs {
		if strings.Contains(strings.ToLower(w.Details.Failure.TargetModel), spec[0]) {
			return "../target_config/specs/" + spec[1] + ".txtpb", nil
		}
	}
	return "", job.UsageError("XLA's tree has no target config of " + w.Details.Failure.TargetModel + " that opreduce knows; give --emit-test a path that ends in .py")
}
