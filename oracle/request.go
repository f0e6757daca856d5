package oracle

import (
	"time"

	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/scratch"
	"opreduce/reduce"
)

// A step is what one run does with a candidate.
type step string

const (
	stepMain   step = "main"
	stepVerify step = "verify" // is it a valid program?
	stepRecord step = "record" // write its values
	stepTrace  step = "trace"  // compile it, unverified, so that the log is of that alone
)

// settings are opreduce's own choices. The zero value is how the user would run it.
type settings struct {
	Warm        bool
	WarmEnv     []string // what a script sets before its imports
	Pinned      bool     // to some of the GPUs
	Frugal      bool     // with GPU memory
	CompileOnly bool
	// Reference says whether run_hlo_module also runs its interpreter: "on", "off"
	// or, by default, as its flags say.
	Reference string
}

// A request is one run. It holds all that a worker on another machine needs.
type request struct {
	Spec      Spec
	Candidate reduce.Candidate `json:"-"`
	Step      step
	settings
	Reads scratch.Reads
	// Imports are the heavy modules that a warm parent loads.
	Imports     []string
	Symbolize   bool
	DisablePass string
	VerifyWith  string   // an -opt tool, in place of the verifier that the spec suggests
	Extra       []string // flags for a built-in oracle's tool, for this run only
	// Inherited are the caller's settings for the frameworks, which ssh would not pass on.
	Inherited []string
	Timeout   time.Duration
	Alone     bool
}

// An observation is what a run showed.
type observation struct {
	proc.Result
	// Notes are the runner scripts' own lines, by key.
	Notes map[string][]string
	Files map[string][]byte
	// Unmet is the --require command that failed, in which case Result is its result.
	Unmet   string
	Elapsed time.Duration
	Crowded bool   // other runs were live meanwhile
	GPU     string // the model of the first one that it could see
	// Setup says why the run could not be made.
	Setup *SetupError
}

func (o *observation) note(key string) string {
	if values := o.Notes[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

func (o *observation) succeeded() bool {
	return o.Status == 0 && o.Signal == "" && o.Exceeded == "" && o.Unmet == "" && o.Setup == nil
}
