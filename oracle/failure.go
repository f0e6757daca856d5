package oracle

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

// A Failure is what is known of the bug.
type Failure struct {
	Signature string
	// Weak says that different bugs may share the signature.
	Weak bool
	// Identity adds to the signature what tells bugs apart within one build.
	Identity string
	// The same two for the last confirmed result, whose names are plainer.
	Latest, LatestIdentity string
	Log                    string // the telling part
	Clues                  reduce.Clues
	Device                 string
	// Lines are the lines of the first run's output that the signature came from.
	Lines []string
	// Rate is the share of runs that show the bug.
	Rate float64
	// Verifier names what found every accepted candidate valid, if anything did.
	Verifier string
	// InConversion says that it is in jaxlib's round trip through StableHLO.
	InConversion bool
	// Unparsed says that the tool merely refused the input's syntax.
	Unparsed bool
	// Asserts says that a script notices its wrong result by itself.
	Asserts bool
	// Target is the GPU that candidates were only compiled for, as the user named it, and
	// TargetModel is its full name. Both are empty if candidates could run.
	Target, TargetModel string
}

// latest returns the run that confirmed the result, or else the first.
func (o *Oracle) latest() *run.Outcome { return cmp.Or(o.confirmed, o.first) }

// Failure describes the bug, as last confirmed or else as first seen.
func (o *Oracle) Failure() Failure {
	out := o.latest()
	seen := o.see(out)
	f := Failure{
		Signature: o.wanted.String(), Latest: seen.String(), Weak: o.wanted.Weak, Log: seen.Excerpt, Device: o.describeDevice(out),
		Identity: o.wanted.Identity(), LatestIdentity: seen.Identity(), Rate: cmp.Or(o.rate, 1),
		Unparsed: o.wanted.Unparsed(), Asserts: out.Report.Asserted, Lines: o.wanted.Lines,
		Clues: o.clues(),
	}
	f.Target, f.TargetModel = o.target(out)
	f.Verifier = o.verifier()
	if explainer, ok := o.backend.(backend.Explainer); ok {
		f.InConversion = explainer.InConversion(o.base.Spec, out)
	}
	return f
}

func (o *Oracle) clues() reduce.Clues {
	isWrong := o.wanted.Text == WrongResult || o.wanted.Text == NotFinite
	c := reduce.Clues{
		Message: o.wanted.Message, Signature: o.wanted.String(), Context: o.context(), Places: o.wanted.Places, Invalid: o.invalid,
		WrongResult: isWrong, WrongGradient: isWrong && strings.HasPrefix(o.wanted.Excerpt, "gradient"),
		Hang: o.first != nil && o.first.TimedOut(), Slow: o.isSlow(), SlowRun: o.pace.in == run.InProgram,
		NotFinite:       o.wanted.Text == NotFinite || o.behindOwnCheck != nil,
		AgainstBaseline: o.base.AgainstBaseline, OwnCheck: o.failsOwnCheck(),
	}
	if found := cmp.Or(o.behindOwnCheck, o.first); found != nil && (c.NotFinite || c.AgainstBaseline) {
		c.Call = found.Report.Call
	}
	return c
}

// context returns the text around the first failure. A test seldom lets the error through,
// but its source often quotes it.
func (o *Oracle) context() string {
	const longestTest = 1 << 14
	text := o.wanted.Excerpt
	for _, arg := range o.base.Args {
		if strings.HasPrefix(arg, "-") || o.traits().Decides {
			text += "\n" + arg
		}
	}
	if o.traits().Decides {
		if source, _ := os.ReadFile(run.Absolute(o.base.Dir, o.base.Args[0])); len(source) < longestTest { // or it is a command
			text += "\n" + string(source)
		}
	}
	return text
}

// target names a target that is a file by the model that it describes.
func (o *Oracle) target(out *run.Outcome) (name, model string) {
	if o.base.Target == "" {
		return "", ""
	}
	if model = cmp.Or(out.Report.Model, filepath.Base(o.base.Target)); filepath.IsAbs(o.base.Target) {
		return model, model
	}
	return o.base.Target, model
}

// describeDevice returns "" if nothing ran, or if the user's command may or may not have used a GPU.
func (o *Oracle) describeDevice(out *run.Outcome) string {
	switch platform := out.Report.Device; {
	case o.base.Target != "":
		return ""
	case platform == "cpu" || o.base.Device == "cpu":
		return "CPU"
	case platform == "vulkan" && out.Report.Model != "":
		return "Vulkan device " + out.Report.Model
	case out.GPU != "" && platform != "vulkan":
		return out.GPU
	case platform != "":
		return platform
	case o.traits().UsersOwn && !o.traits().Decides && o.base.GPUsPerRun == 0:
		return ""
	}
	return "CPU"
}

// Replay returns shell commands, free of opreduce, that show the failure of a
// candidate saved at path. They may hold a script; see Traits.LongReplay.
func (o *Oracle) Replay(c reduce.Candidate, path string) string {
	return o.planFor(c).Replay(o.latest(), path)
}

// CheckFlags returns the flags with which `opreduce check` looks for the bug as this oracle does.
func (o *Oracle) CheckFlags() []string { return o.definition(o.base).Flags() }
