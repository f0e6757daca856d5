package backend

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

func planOf(s Spec, module string) Plan {
	s.Device, s.Python = "auto", "python"
	return Plan{Spec: s.Understood(), Step: Main, Candidate: reduce.Candidate{Text: reduce.Text{module}}}
}

// Each row of the table needs one here.
func TestEveryBackendRunsAndReplaysTheCandidate(t *testing.T) {
	reported := &run.Outcome{Report: run.Report{Phase: run.Compiling, Replay: []byte(`{"commands": ["iree-compile in.mlir -o m"]}`)}}
	tests := map[string]struct {
		args        []string
		run, replay string
	}{
		"xla":            {[]string{"--xla_x=1"}, "--step run --flag=--xla_x=1 in.mlir", "python - out.mlir <<'EOF'"},
		"triton":         {[]string{"--num_warps=8"}, `{"num_warps":8} --stage ttir in.mlir`, `{"num_warps": 8})`},
		"iree":           {nil, "--device cpu --step run in.mlir", "iree-compile out.mlir -o m"},
		"run_hlo_module": {nil, "--platform=CPU --input_format=stablehlo --reference_platform= in.mlir", "--reference_platform= out.mlir"},
		"python":         {[]string{"-v"}, "--step run in.mlir -v", "python out.mlir -v"},
		"command":        {[]string{"my-opt", "--in=in.mlir", "-o", "/tmp/x"}, "my-opt --in=in.mlir -o output.x", "my-opt --in=out.mlir -o /tmp/x"},
		"test":           {[]string{"check.sh"}, "check.sh", "check.sh out.mlir"},
	}
	for _, row := range Table {
		test, ok := tests[row.Name]
		if !ok {
			t.Fatalf("the back end %s has no test", row.Name)
		}
		p := planOf(Spec{Kind: row.Name, Format: "mlir", Dir: "/work", File: "/work/in.mlir", Args: test.args}, "")
		if got := strings.Join(p.Request().Command.Args, " "); !strings.HasSuffix(got, test.run) {
			t.Errorf("%s runs %s", row.Name, got)
		}
		if got := p.Replay(reported, "out.mlir"); !strings.Contains(got, test.replay) {
			t.Errorf("%s replays as %s", row.Name, got)
		}
	}
}

func TestVerifierHasTheSettingsOfTheCommand(t *testing.T) {
	p := planOf(Spec{Kind: "command", Format: "mlir", Name: "in.mlir", Args: []string{"PATH=/x", "my-opt", "--pass"}}, "")
	if got := strings.Join(command{}.Checks(p)[0].Command(p).Args, " "); got != "PATH=/x my-opt in.mlir -o /dev/null" {
		t.Errorf("the verifier is %s", got)
	}
}

func TestSideFiles(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"module_1.jit_f.config.pbtxt":            "num_partitions: 2\nuse_shardy_partitioner: true\n",
		"module_1.jit_f.gpu_target_config.pbtxt": `device_description_str: "NVIDIA B200"`,
		"module_2.jit_failed.debug_options":      "xla_pjrt_allow_auto_layout_in_hlo: true\n",
		"module_3.jit_on_cpu.debug_options":      "xla_cpu_enable_fast_min_max: false\n",
		"module_1.jit_f.debug_options": "xla_gpu_autotune_level: 0\r\nxla_dump_to: \"/x\"\nxla_gpu_cuda_data_dir: \"/y\"\n" +
			"xla_disable_hlo_passes: \"cse\"\nxla_disable_hlo_passes: \"algsimp\"\nxla_backend_extra_options: {\n  key: \"a\"\n}\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d := readDump(filepath.Join(dir, "module_1.jit_f.sm_10.0a_gpu_after_optimizations.txt"))
	want := []string{"--xla_gpu_autotune_level=0", "--xla_disable_hlo_passes=cse,algsimp", "--use_shardy_partitioner"}
	if !slices.Equal(d.flags, want) || !slices.Equal(d.unusable, []string{"xla_backend_extra_options"}) || modelOf(d.targetConfig) != "NVIDIA B200" {
		t.Errorf("got %+v", d)
	}
	if failed := readDump(filepath.Join(dir, "module_2.jit_failed.before_optimizations.txt")); !failed.isForGPU || failed.targetConfig != d.targetConfig {
		t.Errorf("a module that failed in the passes got %+v", failed)
	}
	if cpu := readDump(filepath.Join(dir, "module_3.jit_on_cpu.before_optimizations.txt")); cpu.isForGPU || cpu.targetConfig != "" {
		t.Errorf("a module for the CPU got %+v", cpu)
	}
	if other := readDump(filepath.Join(dir, "module_1.jit_g.before_optimizations.txt")); other.flags != nil || other.targetConfig != "" {
		t.Errorf("another module got %+v", other)
	}
}

func TestGPUsWanted(t *testing.T) {
	const sharded = "HloModule m, replica_count=2, num_partitions=4"
	for want, spec := range map[int]Spec{
		8: {Kind: "xla", Format: "hlo"},
		2: {Kind: "xla", Format: "hlo", GPUsPerRun: 2},
		1: {Kind: "python", Format: "python"},
		0: {Kind: "xla", Format: "hlo", Target: "h100"},
	} {
		if got := planOf(spec, sharded).GPUsWanted(); got != want {
			t.Errorf("%+v wants %d GPUs, not %d", spec, got, want)
		}
	}
}

func TestACompilerThatMustSucceedFirstGetsNoShell(t *testing.T) {
	for script, want := range map[string][]string{
		`A=1 a-opt --x='$(b) '"'"';' {} -o 1.mlir`: {"A=1", "a-opt", "--x=$(b) ';", "my in.mlir", "-o", "1.mlir"},
		"a-opt {} > 1.mlir":                        nil,
		"a-opt $FLAGS {}":                          nil,
		"exit 1":                                   nil,
	} {
		p := planOf(Spec{Kind: "command", Format: "mlir", File: "/work/my in.mlir", Args: []string{"b-opt"}, Require: []string{script}}, "")
		if got := p.Request().Requirements[0]; !slices.Equal(got.Args, want) || (got.Script == "") != (want != nil) {
			t.Errorf("%s gives %+v", script, got)
		}
	}
}
