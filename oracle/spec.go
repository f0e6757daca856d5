// Package oracle runs candidates through real tools, and says whether they fail as
// the original did. A Pool runs them, here or on other machines; an Oracle learns
// one failure and judges by it.
package oracle

import (
	"regexp"
	"time"

	"opreduce/reduce"
)

// A Kind is a way to run a candidate.
type Kind string

// The kinds of oracles.
const (
	XLA          Kind = "xla"
	RunHLOModule Kind = "run_hlo_module"
	IREE         Kind = "iree"
	Python       Kind = "python"
	Command      Kind = "command" // fails with the same signature
	Test         Kind = "test"    // exits 0
)

// A Spec says how to run the candidates of one input.
type Spec struct {
	Kind   Kind
	Format string // hlo, mlir, python or text
	File   string // the input's absolute path
	Name   string // the candidate's file name; by default, the input's
	Dir    string // where the user would run the command
	// Args is the command or the test, or else extra arguments for a built-in
	// oracle's tool. A candidate's Command replaces it.
	Args    []string
	Require []string // shell commands that must succeed first
	Invert  bool     // a Test is interesting if it fails
	Python  string   // the interpreter
	Device  string   // auto, cpu, cuda or rocm
	// GPUsPerRun is by default what the module asks for.
	GPUsPerRun int
	Compare    bool
	Rtol, Atol *float64
	// The limits of one run. With a Timeout, a hang of the original is the bug.
	Timeout                time.Duration
	MemoryLimit, DiskLimit int64
}

// Options say which failure is wanted, and where to report.
type Options struct {
	Expect string         // a saved log with the wanted signature
	Match  *regexp.Regexp // replaces the signature
	// Once gives an input that does not fail no second chance.
	Once bool
	// Batch makes even the first run warm and pinned, for one input among many.
	Batch bool
	// Cold turns warm runs off.
	Cold bool
	// Other, if set, is given each valid candidate that fails in another way.
	Other func(signature string, c reduce.Candidate)
	// Say is given what the user should know.
	Say func(format string, args ...any)
}

// A SetupError is a failure of the harness, such as a missing tool.
type SetupError struct {
	Problem, Advice string
	Missing         bool // the tool itself is, so no input can run
}

func setupError(problem, advice string) *SetupError {
	return &SetupError{Problem: problem, Advice: advice}
}

func missingTool(problem, advice string) *SetupError { return &SetupError{problem, advice, true} }

func (e *SetupError) Error() string { return e.Problem + "\n" + e.Advice }

// A NotReproduced error says that the input does not fail, or not in the wanted way.
type NotReproduced struct {
	Reason string
	Got    string // the signature, if it failed in another way
	Hung   bool
	Unmet  bool // a Require failed
}

func (e *NotReproduced) Error() string { return e.Reason }
