package backend

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/oracle/internal/run"
)

// command runs the user's own command line. If its program is a known compiler, it
// borrows from that compiler's back end.
type command struct{}

// program returns the program of the user's command, as it was typed.
func (s Spec) program() string {
	if len(s.Args) == 0 {
		return ""
	}
	return s.Args[tools.Position(s.Args)]
}

func (s Spec) programName() string { return filepath.Base(s.program()) }

func (command) Traits(s Spec) Traits {
	at, name := tools.Position(s.Args), s.programName()
	t := Traits{UsersOwn: true, Vulkan: true, FirstFlag: len(s.Args), FlagsArePasses: tools.IsOpt(name)}
	t.NoGPU = t.FlagsArePasses || name == ireeCompile
	if t.NoGPU || name == hloRunner || name == "hlo-opt" {
		t.FirstFlag = at + 1
	}
	setsXLAFlags := slices.ContainsFunc(s.Args[:at], func(arg string) bool { return strings.HasPrefix(arg, "XLA_FLAGS=") })
	t.ReadsXLAFlags = !t.FlagsArePasses && !strings.HasPrefix(name, "iree-") && !setsXLAFlags && s.Format != "text"
	if name == hloRunner && !strings.Contains(strings.Join(s.Args, " "), "--reference_platform") {
		t.Reference = ReferenceOn
	}
	return t
}

func (command) Installed(Spec) error { return nil } // the first run shows it

// userArgs returns the user's command with what a known tool needs for this run.
func (p Plan) userArgs() []string {
	args := slices.Clone(p.args())
	if name := p.programName(); name == hloRunner {
		return p.withHLORunnerFlags(args, false)
	} else if name == "hlo-opt" {
		return readingText(args)
	}
	return args
}

// runsFromItsFolder lets a script that an interpreter is given find its own siblings.
func runsFromItsFolder(args []string, dir string) []string {
	args, at := slices.Clone(args), tools.Position(args)
	if name := filepath.Base(args[at]); at+1 < len(args) && (tools.IsPython(name) || shells.MatchString(name)) {
		if script := filepath.Join(dir, args[at+1]); tools.IsFile(script) {
			args[at+1] = script
		}
	}
	return args
}

func (command) Command(p Plan) run.Command {
	args := runsFromItsFolder(p.userArgs(), p.Dir)
	at := tools.Position(args)
	if args[at] == Placeholder {
		args[at] = "./" + Placeholder
	}
	moves, _ := p.outputsInScratch()
	for i := at + 1; i < len(args); i++ {
		args[i] = moves.Replace(args[i])
	}
	return program(append(bind(args, p.path()), p.Fixed...)...)
}

func (command) Replay(p Plan, _ *run.Outcome, path string) []string {
	return []string{shell.Join(bind(p.userArgs(), path)...)}
}

func (command) Tools(s Spec) []Tool {
	if len(s.Args) == 0 {
		tool := Tool{Name: "mlir-opt", Advice: "optional; Debian has mlir-19-tools, and any -opt tool can follow --"}
		if opt := tools.MLIROpt(); opt != "" {
			tool.Version = s.Version(opt) + " at " + opt
		}
		return []Tool{tool}
	}
	// Other programs are not asked, since they might take --version for a file.
	if name := s.programName(); tools.IsOpt(name) || name == ireeCompile {
		return []Tool{{Name: name, Version: s.Version(s.program()), Reported: true}}
	}
	return nil
}

// These flags decide what an -opt tool can read, not what it does.
var readingFlag = regexp.MustCompile(`^--?(allow-unregistered-dialect|split-input-file|no-implicit-module|load-dialect-plugin=.*|irdl-file=.*)$`)

// Checks prefers the tool that knows the most of the candidate's dialects.
func (command) Checks(p Plan) []Check {
	if p.Format != "mlir" {
		return stockChecks(p, nil)
	}
	flags := slices.DeleteFunc(slices.Clone(p.Args), func(arg string) bool { return !readingFlag.MatchString(arg) })
	if tools.IsOpt(p.program()) {
		return []Check{optCheck(p.program(), flags)}
	}
	if folder, ok := strings.CutSuffix(p.program(), ireeCompile); ok {
		return []Check{optCheck(folder+"iree-opt", flags)}
	}
	return stockChecks(p, flags)
}

func (command) Blame(ctx context.Context, inquiry Inquiry) (Blame, error) {
	if inquiry.Plan.programName() == ireeCompile {
		return blameIREEPass(ctx, inquiry)
	}
	return blameByLog(inquiry.First), nil
}
