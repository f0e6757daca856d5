package job

import (
	"context"
	"errors"
	"math"
	"time"

	"opreduce/formats"
	"opreduce/oracle"
	"opreduce/reduce"
)

// The values of Result.Status.
const (
	Reduced       = "reduced"
	Reproduced    = "reproduced" // by Check or CheckLike
	NotReproduced = "not-reproduced"
	Interrupted   = "interrupted" // the context ended
	Failed        = "error"
)

// The values of Result.Stopped, besides Failed.
const (
	Fixpoint  = "fixpoint" // no single edit improves the result
	TimeLimit = "time-limit"
	Signalled = "signal" // the context ended
)

// A Result says how a job ended. Its JSON is what the command prints for --json.
type Result struct {
	Status  string `json:"status"`
	Stopped string `json:"stopped"` // why the search ended
	// Confirmed says that a fresh process has shown the failure with the result.
	Confirmed bool `json:"confirmed"`
	// Signature is the text that identifies the failure.
	Signature string `json:"signature"`
	// Output is the result's path, or empty if none was written.
	Output string `json:"output"`
	// Command is a shell command that shows the failure with the result.
	Command string `json:"command"`
	// BaselineCommand is its counterpart for the baseline, where the result passes.
	BaselineCommand string        `json:"baseline_command,omitempty"`
	Before          Size          `json:"before"`
	After           Size          `json:"after"`
	OracleCalls     int           `json:"oracle_calls"`
	Seconds         float64       `json:"seconds"`
	History         []Improvement `json:"history"`

	// OracleSeconds is the summed time of all runs.
	OracleSeconds float64        `json:"oracle_seconds"`
	Error         string         `json:"error,omitempty"`
	Format        formats.Format `json:"format,omitempty"`
	Oracle        oracle.Kind    `json:"oracle,omitempty"`
	Device        string         `json:"device,omitempty"`
	// Target is the GPU that candidates were compiled for. CompileOnly is then true,
	// and Device is empty, since nothing ran.
	Target      string `json:"target,omitempty"`
	CompileOnly bool   `json:"compile_only,omitempty"`
	// Unreduced says why the result is no smaller than the input, and is empty if it is.
	Unreduced string `json:"unreduced,omitempty"`
	// WeakSignature says that other bugs may have the same signature.
	WeakSignature bool `json:"weak_signature"`
	// Verified says that a verifier found the result valid.
	Verified bool `json:"verified"`
	// NothingCompiled says that a script no longer makes a compiled call, although the input did.
	NothingCompiled bool `json:"nothing_compiled,omitempty"`
	// FlakyRate is the share of runs that fail, or 0 if all do.
	FlakyRate float64 `json:"flaky_rate,omitempty"`
	// Pass is the compiler pass at fault, if that is known.
	Pass string `json:"pass,omitempty"`
	// Needs are the user's files that a reduced script still imports or reads.
	Needs []string `json:"needs,omitempty"`
	// CommandReduced says that Command has fewer flags than the given one.
	CommandReduced bool          `json:"command_reduced"`
	Alternatives   []Alternative `json:"alternatives,omitempty"`
	// Lowered is the path of a script's IR repro, if it has one. LoweredCommand shows the
	// failure with that, and LoweredAfter is its size.
	Lowered        string `json:"lowered,omitempty"`
	LoweredCommand string `json:"lowered_command,omitempty"`
	LoweredAfter   *Size  `json:"lowered_after,omitempty"`
	// Test is the path of a regression test. The command fills in that and Releases.
	Test string `json:"test,omitempty"`
	Releases

	Details Details `json:"-"`
}

// Details are the parts of a Result that its JSON leaves out.
type Details struct {
	Failure  oracle.Failure
	Evidence oracle.Evidence
	// Spec is how the candidates were run.
	Spec oracle.Spec
	// Candidate is the result itself: its text, data and command.
	Candidate reduce.Candidate
	// Opcodes are the kinds of ops that are left, sorted.
	Opcodes []string
	// WorksWithoutPass says that the failure goes away without Result.Pass.
	WorksWithoutPass bool
	// SaveAs is the file that the command expects, if the result went to a pipe or a device.
	SaveAs string
	// Lowered describes the IR repro of a script in full. NotLowered says why there is
	// none, if the script seems to fail in XLA or IREE.
	Lowered    *Result
	NotLowered string
	// Replay returns commands that need no opreduce, for the result saved at a path.
	Replay func(path string) string
	// ReplayOnBaseline is its counterpart for the baseline, and returns "" if there is none.
	ReplayOnBaseline func(path string) string
	// Versions asks the tools that were run for their versions.
	Versions func() []string

	oracle *oracle.Oracle
}

// Size is a program's size. For the text format, Ops counts lines.
type Size struct {
	Ops   int `json:"ops"`
	Bytes int `json:"bytes"`
}

func sizeOf(p reduce.Program) Size { return Size{p.Size().Ops, p.Size().Bytes} }

// An Improvement is a new best result, with the oracle calls and the time until it was found.
type Improvement struct {
	Calls int `json:"calls"`
	Size
	Seconds float64 `json:"seconds"`
}

// An Alternative is a second result, with a command of its own.
type Alternative struct {
	Output  string `json:"output"`
	Command string `json:"command"`
	After   Size   `json:"after"`
}

// A UsageError says what to change in the Config. It names settings by their command-line flags.
type UsageError string

func (e UsageError) Error() string { return string(e) }

func (j *job) seconds() float64 { return math.Round(1000*time.Since(j.started).Seconds()) / 1000 }

func (j *job) oracleSeconds() float64 {
	if j.oracle == nil {
		return 0
	}
	return math.Round(1000*j.oracle.Busy().Seconds()) / 1000
}

func (j *job) finish(success string, err error) (*Result, error) {
	j.result.OracleCalls, j.result.Seconds, j.result.Status = j.calls(), j.seconds(), success
	j.result.OracleSeconds += j.oracleSeconds()
	j.result.Fail(err)
	return j.result, err
}

// isInterrupt reports whether an error comes from the end of the caller's context.
func isInterrupt(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Fail records an error, if there is one, in Status, Stopped and Error.
func (r *Result) Fail(err error) {
	var missed *oracle.NotReproduced
	switch {
	case err == nil:
		if r.Stopped == "" {
			r.Stopped = Fixpoint
		}
		return
	case isInterrupt(err):
		r.Status, r.Stopped = Interrupted, Signalled
	case errors.As(err, &missed):
		r.Status, r.Stopped, r.Signature = NotReproduced, Failed, missed.Got
	default:
		r.Status, r.Stopped = Failed, Failed
	}
	r.Error = err.Error()
}
