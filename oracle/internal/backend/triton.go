package backend

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/oracle/internal/run"
)

// triton compiles TTIR and TTGIR with the triton package, for a GPU that need not be present.
// Its other files are triton_options.go and triton_blame.go.
type triton struct{}

func (triton) Traits(s Spec) Traits {
	ext := filepath.Ext(s.Base())
	return Traits{Targets: true, NoGPU: true, LongReplay: ext != ".ttir" && ext != ".ttgir" || slices.Contains(s.Args, fromSource)}
}

var tritonFunction = regexp.MustCompile(`(?m)^\s*"?tt\.func\b`)

func (triton) Suits(_, head string) bool { return tritonFunction.MatchString(head) }

func (triton) Installed(s Spec) error {
	if err := s.pythonRuns(); err != nil {
		return err
	}
	if tools.Packages(s.Python)["triton"] == "" {
		return run.Missing("this is a Triton kernel, and Triton is not installed for "+s.Python,
			"run `pip install triton`, which needs no GPU, or pass --python with an interpreter that has it, or give your own command after --")
	}
	return nil
}

func (triton) Imports(Plan, bool) []string { return []string{"argparse", "triton_compile"} }

func (triton) Command(p Plan) run.Command {
	stage, options := p.tritonSettings()
	target, _ := tritonTarget(p.Spec) // Configure has checked it
	args := []string{"--target", asJSON(target), "--options", asJSON(options), "--stage", stage, p.path()}
	return run.Command{Helper: "run_triton.py", Args: args, Warm: p.Warm, Imports: p.Imports}
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // it holds only strings, numbers and booleans
	return string(text)
}

// Replay is one line if Triton can tell the stage from the file's name.
func (triton) Replay(p Plan, _ *run.Outcome, path string) []string {
	stage, options := p.tritonSettings()
	target, _ := tritonTarget(p.Spec)
	arguments := fmt.Sprintf("%s, %s", target.python(), pythonDict(options))
	if filepath.Ext(path) == "."+stage {
		script := "import sys, triton; from triton.backends.compiler import GPUTarget; triton.compile(sys.argv[1], " + arguments + ")"
		return []string{shell.Join(shortest(p.Python), "-c", script, path)}
	}
	script := fmt.Sprintf("%s\n\nimport sys\ncompile_kernel(sys.argv[1], %q, %s)\n", embeddedModule("triton_compile.py"), stage, arguments)
	return []string{shell.Join(shortest(p.Python), "-", path) + " <<'EOF'\n" + script + "EOF"}
}

func (triton) Tools(s Spec) []Tool {
	return []Tool{
		interpreter(s),
		{Name: "Triton", Version: tools.Packages(s.Python)["triton"], Advice: "`pip install triton` gives the triton oracle, which needs no GPU"},
	}
}

const tritonVerifier = "Triton's verifier"

func (triton) Checks(Plan) []Check { return []Check{{Name: tritonVerifier}} }

// Both vendors' dialects are loaded, since the user's command does not say which it compiles for.
const parseWithTriton = `import sys
from triton._C import libtriton as lib
context = lib.ir.context()
for part in filter(None, (getattr(lib, name, None) for name in ("ir", "nvidia", "amd"))):
    part.load_dialects(context)
lib.ir.parse_mlir_module(sys.argv[1], context)`

// tritonChecks are for a kernel under the user's command or test. The command's own
// interpreter comes first, since its Triton is the one that fails.
func tritonChecks(p Plan) (checks []Check) {
	if p.Format != "mlir" || !tritonFunction.MatchString(p.head()) {
		return nil
	}
	interpreters := []string{p.Python}
	if own, err := p.find(p.program()); err == nil && tools.IsPython(p.programName()) && own != p.Python {
		interpreters = []string{own, p.Python}
	}
	for i, python := range interpreters {
		// The command's settings, such as PYTHONPATH, may bring a Triton that is not installed.
		if tools.Packages(python)["triton"] != "" || i == 0 && len(p.settings()) > 0 {
			checks = append(checks, Check{Name: tritonVerifier, Command: func(p Plan) run.Command {
				return program(append(p.settings(), python, "-c", parseWithTriton, p.path())...)
			}})
		}
	}
	return checks
}
