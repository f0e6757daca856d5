package oracle

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/tools"
)

// These flags decide what an -opt tool can read, not what it does.
var readingFlag = regexp.MustCompile(`^--?(allow-unregistered-dialect|split-input-file|no-implicit-module|load-dialect-plugin=.*|irdl-file=.*)$`)

// jaxlib holds a module in memory many times over.
const largestForJAXLib = 64 << 20

// verifier returns a command that only checks the candidate, with the tool that
// knows the most of its dialects.
func (r *run) verifier() (invocation, error) {
	tool, flags := r.VerifyWith, []string(nil)
	if r.Spec.Kind == IREE {
		tool = "iree-opt"
	} else if r.Spec.Kind == Command && r.Spec.Format == "mlir" {
		program := r.Spec.Args[tools.Position(r.Spec.Args)]
		flags = slices.DeleteFunc(slices.Clone(r.Spec.Args), func(arg string) bool { return !readingFlag.MatchString(arg) })
		if tools.IsOpt(program) {
			tool = program
		} else if sibling, ok := strings.CutSuffix(program, "iree-compile"); ok {
			tool = sibling + "iree-opt"
		}
	}
	if tool != "" {
		path, err := r.Spec.findProgram(tool)
		return invocation{args: slices.Concat([]string{path}, flags, []string{r.Spec.name(), "-o", "/dev/null"})}, err
	}
	if !r.Spec.isXLAFormat() || r.Spec.Kind != XLA && r.Candidate.Text.Len() > largestForJAXLib {
		return invocation{}, setupError("no verifier", "")
	}
	r.Warm, r.Imports = true, xlaImports(r.Spec.Format == "mlir")
	args := []string{r.Spec.Python, r.script("run_xla.py"), "--step", "verify", "--format", r.Spec.Format, r.Spec.name()}
	return invocation{args: args, forkable: true}, nil
}

func (s Spec) hasOwnVerifier() bool {
	return s.Kind == IREE || tools.IsOpt(s.tool()) || s.tool() == "iree-compile"
}

func (s Spec) isXLAFormat() bool { return s.Format == "hlo" || s.Format == "mlir" }
