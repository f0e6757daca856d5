package oracle

import (
	"fmt"
	"strings"
)

// xlaImports returns what a warm parent loads for the xla runner. None of them
// touches a device. HLO verifies, and compiles for the CPU, without jax itself.
func xlaImports(withJAX bool) []string {
	imports := []string{"jaxlib.xla_client", "jaxlib.mlir.ir", "numpy.random", "argparse"}
	if withJAX {
		return append(imports, "jax")
	}
	return imports
}

// optionalPasses are the HLO passes that only optimise, the most specific first.
// A module still compiles without them.
var optionalPasses = []string{
	"dot-library-rewriter", "gemm-fusion", "triton-softmax-rewriter", "multi_output_fusion", "topk-rewriter",
	"gemv-rewriter", "transpose-folding", "batch-dot-simplification", "tree_reduction_rewriter", "simplify-sorts",
	"simplify-fp-conversions", "simplify-conditional", "while-loop-invariant-code-motion", "while-loop-constant-sinking",
	"simplify-while-loops", "reshape-mover", "constant_folding", "cse", "algsimp", "fusion",
}

func (r *run) xla() invocation {
	args := []string{
		r.Spec.Python, r.script("run_xla.py"), "--step", r.runnerStep(), "--format", r.Spec.Format, "--device", r.platform("auto"),
		"--disable-pass=" + r.DisablePass, "--optional-passes=" + strings.Join(optionalPasses, ","),
	}
	return invocation{args: r.withFlagsAndFile(args), forkable: true}
}

// runnerStep names the step for the xla and iree runners.
func (r *run) runnerStep() string {
	switch {
	case r.Step != stepMain:
		return string(r.Step)
	case r.Spec.Compare:
		return "compare"
	case r.CompileOnly:
		return "compile"
	}
	return "run"
}

// platform resolves --device auto: to the CPU without a GPU, and otherwise to withGPU.
func (r *run) platform(withGPU string) string {
	switch {
	case r.Spec.Device != "auto":
		return r.Spec.Device
	case len(r.place.own) == 0:
		return "cpu"
	}
	return withGPU
}

func (r *run) withFlagsAndFile(args []string) []string {
	for _, flags := range [][]string{r.args(), r.Extra} {
		for _, flag := range flags {
			args = append(args, "--flag="+flag)
		}
	}
	return append(append(args, r.Spec.tolerances("--rtol", "--atol")...), r.Spec.name())
}

func (s Spec) tolerances(rtol, atol string) (flags []string) {
	if s.Rtol != nil {
		flags = append(flags, fmt.Sprintf("%s=%g", rtol, *s.Rtol))
	}
	if s.Atol != nil {
		flags = append(flags, fmt.Sprintf("%s=%g", atol, *s.Atol))
	}
	return flags
}
