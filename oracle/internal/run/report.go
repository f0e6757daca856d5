package run

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
)

// reportVariable names the file to which a helper appends its report.
const reportVariable = "OPREDUCE_REPORT"

// A Report is what a helper tells of its run. The helper writes it piece by piece, one
// JSON object a line, so that it survives a crash. Later pieces override earlier ones.
// scripts/report.py declares the same fields.
type Report struct {
	Versions map[string]string `json:"versions"` // by package
	Phase    Phase             `json:"phase"`
	// Activity, unless it is empty, overrides what the phase says that time is spent on.
	Activity Activity `json:"activity"`
	// Device is the platform that ran the candidate: cpu, cuda, rocm or vulkan.
	Device string `json:"device"`
	// Model is the GPU that the helper compiled for, where only the helper can tell.
	Model string `json:"model"`

	// Setup says why the run tells nothing about the candidate.
	Setup    *Problem  `json:"setup"`
	Mismatch *Mismatch `json:"mismatch"`
	// Tolerances are the relative and the absolute one that the mismatch exceeds.
	Tolerances []float64  `json:"tolerances"`
	NotFinite  *NotFinite `json:"not_finite"`
	// Call counts a script's outermost compiled calls from 1, up to the one that gave either of those.
	Call int `json:"call"`
	// Compared says that at least one of a script's calls was compared with its reference.
	// Uncompared gives the reasons why others were not.
	Compared   bool     `json:"compared"`
	Uncompared []string `json:"uncompared"`
	// Asserted says that a script noticed the mismatch by itself.
	Asserted bool `json:"asserted"`
	// LibraryRaised says that a script ended with a library's error, and not with a check of its own.
	LibraryRaised bool `json:"library_raised"`
	// NothingCompiled says that a script made no call that a compiler would have seen.
	NothingCompiled bool `json:"nothing_compiled"`
	// Refused is a path outside the run's folder that a script was not let to write.
	Refused string `json:"refused"`

	// ImportEnv holds variables that a script set before imports that its warm parent
	// had already done. The run stopped there, and must be made again.
	ImportEnv map[string]string `json:"import_env"`
	// Imports are modules that the helper had to load, and a warm parent should have.
	Imports []string `json:"imports"`
	// Libraries are the installed modules that a script's run has loaded, in order.
	Libraries []string `json:"libraries"`
	// Replay is what the back end needs to write a replay command. Only it reads this.
	Replay json.RawMessage `json:"replay,omitempty"`
}

// A Phase says how far a run got.
type Phase string

// The phases, in the order in which a run may pass through them.
const (
	Verifying     Phase = "verify"
	Converting    Phase = "convert" // to the form that the compiler takes
	Compiling     Phase = "compile"
	CompilingAsIs Phase = "compile as is" // an optimised module, in the back end alone
	Running       Phase = "run"
	InReference   Phase = "reference"
)

// BeforeRunning reports whether the phase is known, and comes before any execution.
func (p Phase) BeforeRunning() bool { return p != "" && p != Running && p != InReference }

// A Mismatch is a result that differs from the reference's.
type Mismatch struct {
	Description string `json:"description"`
	// Excess is the worst error as a multiple of what is allowed, or 0 if unknown.
	Excess float64 `json:"excess"`
}

// A NotFinite is a NaN or an infinity in a result.
type NotFinite struct {
	Description string `json:"description"`
	Output      int    `json:"output"` // its position among the results
	// Clean says that there is no infinity in the arguments, and no NaN or infinity in the reference's results.
	Clean bool `json:"clean"`
}

// A Problem is a failure of the set-up, and what to do about it.
type Problem struct {
	Problem string `json:"problem"`
	Advice  string `json:"advice"`
	// Missing says that a tool or a device is absent, so that no candidate can run.
	Missing bool `json:"missing"`
	// InLog says that the run's log has the details.
	InLog bool `json:"in_log"`
}

func (p *Problem) Error() string { return p.Problem + "\n" + p.Advice }

// NewProblem returns a problem that some other candidate might not have.
func NewProblem(problem, advice string) *Problem { return &Problem{Problem: problem, Advice: advice} }

// Missing returns the problem of an absent tool or device.
func Missing(problem, advice string) *Problem {
	return &Problem{Problem: problem, Advice: advice, Missing: true}
}

// readReport merges the pieces in a file, and passes their paths through scrub.
func readReport(path string, scrub func(string) string) (r Report, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil // the command is no helper
	} else if err != nil {
		return r, err
	}
	defer file.Close()
	for pieces := json.NewDecoder(file); pieces.More(); {
		if pieces.Decode(&r) != nil {
			break // the helper was killed while it wrote
		}
	}
	r.Refused = scrub(r.Refused)
	if r.Setup != nil {
		r.Setup.Problem = scrub(r.Setup.Problem)
	}
	for name, value := range r.ImportEnv {
		r.ImportEnv[name] = scrub(value)
	}
	return r, nil
}
