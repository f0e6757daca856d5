// Package oracle runs candidates through real tools, and says whether they fail as
// the original did. A Pool runs them, here or on other machines; an Oracle learns
// one failure and judges by it.
package oracle

import (
	"regexp"
	"time"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
	"opreduce/oracle/internal/symptom"
	"opreduce/reduce"
)

// A Kind names a back end: a way to run a candidate.
type Kind string

// The kinds of oracles.
const (
	XLA          Kind = "xla"
	RunHLOModule Kind = "run_hlo_module"
	IREE         Kind = "iree"
	Triton       Kind = "triton"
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
	Device  string   // auto, cpu, cuda, rocm or vulkan
	// GPUsPerRun is by default what the module asks for.
	GPUsPerRun int
	Compare    bool
	Rtol, Atol *float64
	// The limits of one run. With a Timeout, a hang of the original is the bug.
	Timeout                time.Duration
	MemoryLimit, DiskLimit int64
	// Target is a GPU to compile for, which need not be present. Nothing then runs. It is
	// a model, an architecture, or the path of XLA's target config. A GPU dump brings its own.
	Target string
	// NaN says that the bug is a NaN or an infinity that the reference does not give.
	NaN bool
	// SlowerThan says that the bug is a compile or a run that takes longer than this. In its
	// place, SlowerBy gives a factor over the time of the baseline, or else of the reference.
	SlowerThan time.Duration
	SlowerBy   float64
	// Baseline is where every candidate must pass: the path of another Python interpreter, or
	// a command as in Args. With Compare or NaN, it is the reference.
	Baseline []string
}

// The signatures of the bugs that have no message. A regression has the signature of its failure.
const (
	WrongResult = signature.WrongResult
	NotFinite   = symptom.NotFinite
	SlowCompile = symptom.SlowCompile
	SlowRun     = symptom.SlowRun
	SlowCall    = symptom.SlowCall // TensorFlow compiles as it runs
	SlowScript  = symptom.SlowScript
	SlowCommand = symptom.SlowCommand
)

// IsSlow reports whether the bug is the time that a candidate takes.
func (s Spec) IsSlow() bool { return s.internal().IsSlow() }

// BaselinePython returns the baseline if it is an interpreter, and "" if it is a command or there is none.
func (s Spec) BaselinePython() string { return s.internal().BaselinePython() }

// Options say which failure is wanted, and where to report.
type Options struct {
	Expect string         // a saved log with the wanted signature
	Match  *regexp.Regexp // replaces the signature
	// Once gives an input that does not fail no second chance.
	Once bool
	// NamedFilesOnly says that the bug is known to need none of the user's files but those that the input names.
	NamedFilesOnly bool
	// Steady says that the bug is known not to be flaky, so Confirm makes one run.
	Steady bool
	// TargetConfig is the content of the file that Spec.Target names, which then need not exist.
	TargetConfig string
	// Batch makes even the first run warm and pinned, for one input among many.
	Batch bool
	// Cold turns warm runs off.
	Cold bool
	// Other, if set, is given each valid candidate that fails in another way.
	Other func(signature string, c reduce.Candidate)
	// Say is given what the user should know.
	Say func(format string, args ...any)
	// OutagePatience is how long to wait for a tool that has stopped working. The default is 30 seconds.
	OutagePatience time.Duration
	// Deadline, if set, is when the oracle stops making runs that it can do without. Confirm
	// gets two more runs after it, and then returns ErrDeadline.
	Deadline time.Time
	// Runs, if set, saves the runs that come before the search, and gives back those of an earlier oracle.
	Runs RunStore
}

// DataDir returns the folder that holds the data files of a program.
func DataDir(program string) string { return run.DataDir(program) }

func (s Spec) internal() backend.Spec {
	return backend.Spec{
		Kind: string(s.Kind), Format: s.Format, File: s.File, Name: s.Name, Dir: s.Dir, Args: s.Args, Require: s.Require,
		Invert: s.Invert, Python: s.Python, Device: s.Device, Target: s.Target, GPUsPerRun: s.GPUsPerRun,
		NaN: s.NaN, SlowerThan: s.SlowerThan, SlowerBy: s.SlowerBy, Baseline: s.Baseline,
		Compare: s.Compare || s.NaN, Rtol: s.Rtol, Atol: s.Atol, Timeout: s.Timeout, MemoryLimit: s.MemoryLimit, DiskLimit: s.DiskLimit,
	}
}

func publicSpec(s backend.Spec) Spec {
	return Spec{
		Kind: Kind(s.Kind), Format: s.Format, File: s.File, Name: s.Name, Dir: s.Dir, Args: s.Args, Require: s.Require,
		Invert: s.Invert, Python: s.Python, Device: s.Device, Target: s.Target, GPUsPerRun: s.GPUsPerRun,
		NaN: s.NaN, SlowerThan: s.SlowerThan, SlowerBy: s.SlowerBy, Baseline: s.Baseline,
		Compare: s.Compare && !s.NaN, Rtol: s.Rtol, Atol: s.Atol, Timeout: s.Timeout, MemoryLimit: s.MemoryLimit, DiskLimit: s.DiskLimit,
	}
}
