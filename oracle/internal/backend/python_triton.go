package backend

import (
	"fmt"
	"regexp"
)

var (
	tritonKernel  = regexp.MustCompile(`(?m)^\s*@(?:triton|gluon)\.jit\b|^from triton import .*\bjit\b`)
	otherCompiler = regexp.MustCompile(`\btorch\.compile\b|(?m)^\s*(?:import|from) (?:jax|tensorflow)\b`)
)

// onlyLaunchesKernels reports whether Triton is the one compiler that a script calls.
func onlyLaunchesKernels(script string) bool {
	return tritonKernel.MatchString(script) && !otherCompiler.MatchString(script)
}

const kernelReplay = `from __future__ import annotations
%s
%s
import runpy
compiler = KernelCompiler(*%s)
after_import("torch", compiler.keep_tensors_on_cpu)
after_import("triton", compiler.replace_driver)
del sys.argv[0]
sys.path[0] = os.path.dirname(os.path.abspath(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")
`

// kernelReplayScript runs a script with the same stand-in for Triton's driver that the helper uses.
func kernelReplayScript(p Plan) string {
	target, _ := tritonTarget(p.Spec) // Configure has checked it
	return fmt.Sprintf(kernelReplay, embeddedModule("triton_target.py"), embeddedModule("import_hook.py"), asJSON(target))
}
