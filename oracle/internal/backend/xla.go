package backend

import (
	"regexp"
	"strings"

	"opreduce/internal/tools"
	"opreduce/oracle/internal/run"
)

// xla compiles and runs HLO and StableHLO with the XLA inside jaxlib and JAX's GPU plugins.
// Its other files are xla_target.go, xla_dump.go, xla_blame.go and xla_replay.go.
type xla struct{}

// optionalPasses are the HLO passes that only optimise, the most specific first.
// A module still compiles without them.
var optionalPasses = []string{
	"dot-library-rewriter", "triton-gemm-rewriter", "triton-softmax-rewriter", "multi_output_fusion", "topk-rewriter",
	"gemv-rewriter", "transpose-folding", "batch-dot-simplification", "tree_reduction_rewriter", "simplify-sorts",
	"simplify-fp-conversions", "simplify-conditional", "while-loop-invariant-code-motion", "while-loop-constant-sinking",
	"simplify-while-loops", "reshape-mover", "constant_folding", "cse", "algsimp", "fusion",
}

func (xla) Traits(Spec) Traits {
	return Traits{Targets: true, Records: true, SavesArguments: true, OptionalPasses: optionalPasses, ReadsXLAFlags: true, LongReplay: true}
}

var (
	xlaDialect   = regexp.MustCompile(`\b(?:stablehlo|mhlo|chlo)\.[a-z]`)
	otherDialect = regexp.MustCompile(`\b(?:linalg|torch|tosa|flow|util|hal|stream|iree_\w+|memref|vector|affine)\.[a-z]`)
	scheduled    = regexp.MustCompile(`\bis_scheduled\s*=\s*true`)
)

func (xla) Suits(format, head string) bool {
	return format == "hlo" || xlaDialect.MatchString(head) && !otherDialect.MatchString(head)
}

func (xla) Installed(s Spec) error {
	if err := s.pythonRuns(); err != nil {
		return err
	}
	if packages := tools.Packages(s.Python); packages["jax"] == "" || packages["jaxlib"] == "" {
		install := "pip install jax"
		if s.Target != "" {
			install = installCUDACompiler
		}
		return run.Missing("jaxlib is not installed for "+s.Python,
			"run `"+install+"`, or pass --python with an interpreter that has it, or give your own command after --")
	}
	return nil
}

// xlaImports returns what a warm parent loads for the helper. None of them touches a
// device. HLO verifies and compiles without jax itself, which is slow to import.
func xlaImports(withJAX bool) []string {
	imports := []string{"jaxlib.xla_client", "jaxlib.mlir.ir", "numpy.random", "argparse"}
	if withJAX {
		return append(imports, "jax")
	}
	return imports
}

func (xla) Imports(p Plan, batch bool) []string {
	return xlaImports(batch || p.Compare || p.Timeout > 0 || p.IsSlow() || p.Format == "mlir" || p.OnGPU())
}

func (xla) Command(p Plan) run.Command {
	args := []string{"--format", p.Format, "--disable-pass=" + p.DisablePass, "--optional-passes=" + strings.Join(optionalPasses, ",")}
	switch {
	case p.Target != "":
		args = append(args, "--target="+p.Target, "--target-config="+p.TargetConfig)
	case p.Device == "auto" && !p.RanOnGPU:
		args = append(args, "--device", p.platform(), "--or-cpu")
	default:
		args = append(args, "--device", p.platform())
	}
	if p.forGPU {
		args = append(args, "--for-gpu")
	}
	return run.Command{Helper: "run_xla.py", Args: append(args, p.moduleHelperArgs()...), Warm: p.Warm, Imports: p.Imports}
}

// Checks has a run of its own for GPUs, since the verifier at hand is the CPU's, which
// may refuse what is sound for a GPU.
func (xla) Checks(p Plan) []Check {
	if p.Target != "" || p.platform() != "cpu" {
		return []Check{jaxlibCheck}
	}
	return []Check{{Name: xlaVerifier}}
}

func (xla) Tools(s Spec) []Tool {
	packages := tools.Packages(s.Python)
	return []Tool{
		interpreter(s),
		{Name: "jaxlib", Version: packages["jaxlib"], Advice: "`pip install jax` gives the xla oracle, for HLO and StableHLO"},
		{Name: "CUDA plugin", Version: gpuCompiler(s).Plugin, Reported: s.Target != "",
			Advice: "`" + installCUDACompiler + "` lets --target compile for NVIDIA GPUs, with no GPU"},
		{Name: "ptxas", Version: gpuCompiler(s).Assembler, Reported: s.Target != "",
			Advice: "`pip install nvidia-cuda-nvcc`; without it, a compile for a GPU stops after the HLO passes"},
	}
}

// On the CPU, HLO reaches the compiler only by way of StableHLO.
func converts(s Spec, out *run.Outcome) bool { return s.Format == "hlo" && out.Report.Device == "cpu" }

// InConversion is also true if the verifier refuses a module that it had passed before the conversion.
func (xla) InConversion(s Spec, out *run.Outcome) bool {
	phase := out.Report.Phase
	return converts(s, out) && (phase == run.Converting || phase == run.Compiling && strings.Contains(out.Stderr, "Failed after pipeline-start"))
}

// These errors say that StableHLO, or a compile from the start, has no room for something in the module.
var notConvertible = regexp.MustCompile(`CHLO => .*StableHLO failed|Failed to parse using StableHLO|Unexpected bitcast operation seen during layout assignment`)

// Limit takes a refusal to convert for a limit. A crash, or a conversion that breaks the
// module, is a bug of the converter.
func (xla) Limit(p Plan, out *run.Outcome) string {
	switch {
	case out.Succeeded():
	case p.halfCompiled && out.Report.Phase == run.Compiling:
		return "XLA dumped this module late in its passes, and can only start at the first or after the last. " +
			"Use the before_optimizations or the after_optimizations dump"
	case converts(p.Spec, out) && out.Signal == "" && out.Exceeded == "" && (out.Report.Phase == run.Converting || notConvertible.MatchString(out.Stderr)):
		return "on the CPU, jaxlib takes HLO only by way of StableHLO, which cannot hold this module. " +
			"Use --oracle run_hlo_module, or --target h100, which both take HLO as it is"
	}
	return ""
}
