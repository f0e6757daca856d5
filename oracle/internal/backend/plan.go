package backend

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/oracle/internal/gpu"
	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/scratch"
	"opreduce/reduce"
)

// A Spec says how to run the candidates of one input. oracle.Spec explains its fields.
type Spec struct {
	Kind, Format, File, Name, Dir string
	Args, Require                 []string
	Invert                        bool
	Python, Device, Target        string
	GPUsPerRun                    int
	Compare                       bool
	Rtol, Atol                    *float64
	Timeout                       time.Duration
	MemoryLimit, DiskLimit        int64
	// NaN narrows Compare, which is set with it.
	NaN        bool
	SlowerThan time.Duration
	SlowerBy   float64
	Baseline   []string
}

// Base returns the candidate's file name.
func (s Spec) Base() string { return cmp.Or(s.Name, filepath.Base(s.File)) }

// path returns the candidate's file name in a form that no tool takes for a flag.
func (s Spec) path() string { return shell.Path(s.Base()) }

// IsModule reports whether the input is a compiler's IR.
func (s Spec) IsModule() bool { return s.Format == "hlo" || s.Format == "mlir" }

// IsSlow reports whether the bug is the time that a candidate takes.
func (s Spec) IsSlow() bool { return s.SlowerThan > 0 || s.SlowerBy > 0 }

// tolerances returns the given flags with the tolerances that the user has set.
func (s Spec) tolerances(rtol, atol string) (flags []string) {
	if s.Rtol != nil {
		flags = append(flags, fmt.Sprintf("%s=%g", rtol, *s.Rtol))
	}
	if s.Atol != nil {
		flags = append(flags, fmt.Sprintf("%s=%g", atol, *s.Atol))
	}
	return flags
}

// A Step is what one run does with a candidate.
type Step string

// The steps.
const (
	Main   Step = "main"
	Verify Step = "verify" // run the plan's Check
	Record Step = "record" // save its values
	Lower  Step = "lower"  // save the modules that a script gives to its compiler
	logged Step = "log"    // compile it unverified, so that the log is of that alone
)

// A Reference says whether a tool also runs a candidate on its own reference implementation.
type Reference int

// The values of Reference.
const (
	ReferenceAsGiven Reference = iota // the tool has none, or the user's flags decide
	ReferenceOn
	ReferenceOff
)

// Settings are opreduce's own choices, which make runs cheaper. The zero value is how
// the user would run a candidate.
type Settings struct {
	Warm          bool // forked from a parent that has done the imports
	AllImports    bool // that parent has loaded Plan.Libraries too
	Pinned        bool // to some of the GPUs
	SharesGPU     bool // it takes GPU memory as it needs it, and not all at once
	SharesKernels bool // it need not compile C++ that another run has compiled
	CompileOnly   bool
	Reference     Reference
}

// A Plan is one run as the judge wants it. A back end turns it into a request.
type Plan struct {
	Spec
	Settings
	Candidate reduce.Candidate
	Step      Step
	Check     *Check
	GPUs      gpu.Set // those that runs may use

	Reads       scratch.Reads
	Imports     []string // for a warm parent
	Libraries   []string // all that the input imported, of what is installed
	Symbolize   bool     // LLVM's stack traces get names, which is slow
	DisablePass string   // a list with commas
	// Fixed are flags for the back end's tool that are not the user's, and so are never reduced.
	Fixed []string

	// TargetConfig is the content of the file that Target names, if that is yet to be written.
	TargetConfig string

	// RanOnGPU says that the input did. A candidate that finds no GPU must then not go to the CPU.
	RanOnGPU bool
	// forGPU says that the input was optimised for a GPU, so that no CPU can run it.
	forGPU bool
	// halfCompiled says that XLA dumped the input between its passes, after it had chosen layouts.
	halfCompiled bool
	// kernelScript says that the input is a script that compiles nothing but its own Triton kernels.
	kernelScript bool

	// AgainstBaseline says that results are compared with the baseline's, and not with the back end's own reference.
	AgainstBaseline bool
	// OnBaseline says that this is the baseline's run, and Plain that it is that of the back end's own reference.
	OnBaseline, Plain bool
	// Budget, if not nil, has the run's costs measured, and limits them.
	Budget run.Costs

	TimeLimit, StartUp time.Duration
	Alone              bool
}

// args returns the user's command or flags, which a candidate may have reduced.
func (p Plan) args() []string {
	if p.Candidate.Command != nil {
		return p.Candidate.Command
	}
	return p.Args
}

// head returns the start of the candidate, which holds a module's header.
func (p Plan) head() string {
	if len(p.Candidate.Text) == 0 {
		return ""
	}
	return p.Candidate.Text[0][:min(len(p.Candidate.Text[0]), 1<<18)]
}

var deviceCount = regexp.MustCompile(`\b(?:num_partitions|replica_count|num_replicas)\s*=\s*(\d+)`)

// GPUsWanted returns how many GPUs a run of the plan's candidate should be given.
func (p Plan) GPUsWanted() int {
	if p.Device == "cpu" || p.Device == vulkan || p.Target != "" || For(p.Spec).Traits(p.Spec).NoGPU {
		return 0
	}
	devices := 1
	if p.IsModule() {
		for _, m := range deviceCount.FindAllStringSubmatch(p.head(), 2) {
			count, _ := strconv.Atoi(m[1])
			devices *= max(count, 1)
		}
	}
	return cmp.Or(p.GPUsPerRun, devices)
}

// OnGPU reports whether the run is given a GPU.
func (p Plan) OnGPU() bool { return p.GPUsPerRun > 0 && p.GPUs.Devices != nil }

// HasHelper reports whether a helper makes the run, so that its results can be read and its phases told apart.
func (p Plan) HasHelper() bool { return For(p.Spec).Command(p).Helper != "" }

// platform returns the device to run on, with "auto" resolved.
func (p Plan) platform() string {
	switch {
	case p.Device != "auto":
		return p.Device
	case p.OnGPU():
		return p.GPUs.Platform
	}
	return "cpu"
}

// moduleHelperArgs returns the arguments that the helpers for HLO and MLIR have in common.
func (p Plan) moduleHelperArgs() []string {
	step := "run"
	switch {
	case p.Step != Main:
		step = string(p.Step)
	case p.Compare:
		step = "compare"
	case p.CompileOnly || p.Target != "":
		step = "compile"
	}
	args := append([]string{"--step", step}, p.comparisonArgs()...)
	for _, flag := range slices.Concat(p.args(), p.Fixed) {
		args = append(args, "--flag="+flag)
	}
	return append(append(args, p.tolerances("--rtol", "--atol")...), p.path())
}

// Request returns the run that carries out the plan.
func (p Plan) Request() run.Request {
	if p.Step == Verify {
		return p.RequestFor(p.Check.Command(p))
	}
	return p.RequestFor(For(p.Spec).Command(p))
}

// RequestFor returns a run of some command, in the plan's folder and environment.
func (p Plan) RequestFor(c run.Command) run.Request {
	moves, folders := p.outputsInScratch()
	req := run.Request{
		Candidate: p.Candidate, Name: p.Base(), Input: p.File, Dir: p.Dir, Python: p.Python, Reads: p.Reads, Folders: folders,
		Command: c, ImportEnv: p.importEnv(), Env: p.env(), StartUp: p.StartUp,
		Limits: proc.Limits{Time: p.TimeLimit, Memory: p.MemoryLimit, Disk: p.DiskLimit},
		Budget: p.Budget,
		GPUs:   p.GPUsPerRun, Pinned: p.Pinned, Alone: p.Alone,
		SharesToolchain: p.Format == "python", SharesKernels: p.SharesKernels,
	}
	if p.Step == Main {
		for _, script := range p.Require {
			req.Requirements = append(req.Requirements, p.requirement(script, moves.Replace(script)))
		}
	}
	return req
}

// requirement starts a compiler directly, since its command may come from a stranger's lit test.
func (p Plan) requirement(label, script string) run.Requirement {
	if words := shell.PlainWords(script); len(words) > 0 && tools.IsCompiler(words[tools.Position(words)]) {
		return run.Requirement{Label: label, Args: bind(words, p.path())}
	}
	return run.Requirement{Label: label, Script: bindScript(script, p.path())}
}
