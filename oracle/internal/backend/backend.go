// Package backend knows how each tool runs a candidate. It does not know what counts as a bug.
package backend

import (
	"context"

	"opreduce/oracle/internal/run"
)

// A Row of the table names a back end, and the formats that it is chosen for.
type Row struct {
	Name string
	// Formats is empty for a back end that runs the user's own program, on any format.
	Formats []string
	Backend Backend
}

// Table lists the back ends. Where several suit an input, the first that is installed is chosen.
var Table = []Row{
	{"xla", []string{"hlo", "mlir"}, xla{}},
	{"triton", []string{"mlir"}, triton{}},
	{"iree", []string{"mlir"}, iree{}},
	{"run_hlo_module", []string{"hlo", "mlir"}, runHLOModule{}},
	{"python", []string{"python"}, python{}},
	{"command", nil, command{}},
	{"test", nil, test{}},
}

// For returns the back end of a spec. An unknown name stands for the user's command.
func For(s Spec) Backend {
	for _, row := range Table {
		if row.Name == s.Kind {
			return row.Backend
		}
	}
	return command{}
}

// A Backend is one way to run candidates. The interfaces below are abilities that only some have.
type Backend interface {
	Traits(Spec) Traits
	// Installed returns nil if the tools are on this machine, and otherwise a *run.Problem.
	Installed(Spec) error
	// Command returns the process that carries out a plan.
	Command(Plan) run.Command
	// Replay returns shell commands that need no opreduce, and repeat a run on the
	// candidate saved at path.
	Replay(p Plan, out *run.Outcome, path string) []string
	// Tools describes what the back end runs, for `doctor` and for bug reports.
	Tools(Spec) []Tool
}

// Traits are the facts about a back end that others act on. The zero value suits a plain compiler.
type Traits struct {
	// UsersOwn says that the program is the user's, so nothing is known of what it reads or uses.
	UsersOwn bool
	// RunsScript says that the candidate is itself run, and may check its own results.
	RunsScript bool
	// Decides says that the exit status alone tells whether a candidate is interesting.
	Decides bool
	NoGPU   bool // the tool never uses one
	Vulkan  bool // it can run on a Vulkan device
	Targets bool // it can compile for Spec.Target
	// Records says that Record steps save a candidate's values.
	Records bool
	// SavesArguments says that a run saves the data files that it used, as it used them.
	SavesArguments bool
	// OptionalPasses can each be named in Plan.DisablePass. The most specific come first.
	OptionalPasses []string
	// Reference says what the tool does about its own reference run, which Settings.Reference overrides.
	Reference Reference

	// ReadsXLAFlags says that $XLA_FLAGS can change the outcome.
	ReadsXLAFlags bool
	// FirstFlag is the position in Spec.Args from which flags may be dropped, or len(Args) if none may.
	FirstFlag int
	// FlagsArePasses says that the tool is built like mlir-opt.
	FlagsArePasses bool
	// LongReplay says that Replay holds a script, and is too long for a summary.
	LongReplay bool
}

// A Tool is a program or library that a back end needs.
type Tool struct {
	Name    string
	Version string // or where it is; empty if it was not found
	Advice  string // how to get it, and what for
	// Reported says that a bug report should name it.
	Reported bool
}

// A Specialist is chosen unasked only for some programs of its formats.
type Specialist interface {
	Suits(format, head string) bool
}

// An Adopter takes over a command of the user's that it can run better.
type Adopter interface {
	Adopt(Spec) (Spec, bool)
}

// A Configurer completes the plan for an input, before the first run. Its error is a *run.Problem.
type Configurer interface {
	Configure(ctx context.Context, p *Plan, site Site) error
}

// A Site is what a Configurer may use.
type Site struct {
	Runner run.Runner
	Say    func(format string, args ...any)
}

// A Forker runs a Python helper, which can be forked from a warm parent.
type Forker interface {
	// Imports returns the slow modules that the parent should load for the plan's candidate.
	// batch says that the parent will serve other inputs too.
	Imports(p Plan, batch bool) []string
}

// A Verifier can tell whether a candidate is a valid program.
type Verifier interface {
	// Checks returns the ways to do that, the best first.
	Checks(Plan) []Check
}

// A Check tests that a candidate is valid.
type Check struct {
	Name string // as in "it passes the MLIR verifier"
	// Command is nil if every main run begins with this check.
	Command func(Plan) run.Command
	// Executes says that the check runs the program, so a failure need not mean that it is malformed.
	Executes bool
}

// A Chooser runs one of several compilers, of which only some have the optional passes.
type Chooser interface {
	HasOptionalPasses(first *run.Outcome) bool
}

// A Blamer can find the compiler pass at fault.
type Blamer interface {
	Blame(ctx context.Context, inquiry Inquiry) (Blame, error)
}

// An Inquiry is what a Blamer is given.
type Inquiry struct {
	Plan  Plan         // for the result
	First *run.Outcome // of the input
	Run   func(context.Context, Plan) (*run.Outcome, error)
	// FindCulprit returns the one pass of a list without which the result works, or "".
	FindCulprit func(ctx context.Context, passes []string) (string, error)
}

// A Blame names a pass. The zero value says that none is known.
type Blame struct {
	Pass string
	// WorksWithout says that the failure goes away without the pass. Otherwise it occurs in it.
	WorksWithout bool
}

// A Lowerer runs scripts, and can get the modules that they give to a compiler.
type Lowerer interface {
	// Compiler names the back end of the compiler in which a main run seems to have failed, or is "".
	Compiler(p Plan, out *run.Outcome, wrongResult bool) string
	// Modules returns what a Lower step gave to that compiler, the likeliest to show the bug first.
	Modules(p Plan, compiler string, out *run.Outcome) []Module
}

// A Module is IR, and how a script had it compiled.
type Module struct {
	Format, Text string
	Args         []string          // the compiler's flags
	Data         map[string][]byte // the arguments, as 0.npy and so on
	TargetConfig string            // the absent GPU that the script named
}

// An Explainer knows which failures come from its own way into the compiler.
type Explainer interface {
	// InConversion reports whether a run met a bug in a conversion that the compiler's other users skip.
	InConversion(Spec, *run.Outcome) bool
	// Limit returns advice if a run failed because that way in cannot take the module, and otherwise "".
	Limit(Plan, *run.Outcome) string
}
