package oracle

import (
	"cmp"
	"strings"

	"opreduce/oracle/internal/signature"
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
}

// Failure describes the bug, as last confirmed or else as first seen.
func (o *Oracle) Failure() Failure {
	obs := cmp.Or(o.last, o.first)
	seen, spec := o.signatureOf(obs), o.base.Spec
	f := Failure{
		Signature: o.wanted.String(), Latest: seen.String(), Weak: o.wanted.Weak, Log: seen.Excerpt, Device: describeDevice(spec, obs),
		Identity: o.wanted.Identity(), LatestIdentity: seen.Identity(),
		Rate: cmp.Or(o.rate, 1), Verifier: o.verifier,
		Unparsed: o.wanted.Unparsed(), Asserts: obs.note("asserted") != "",
		Clues: reduce.Clues{
			Message: o.wanted.Message, Places: o.wanted.Places, Invalid: o.invalid, WrongResult: o.wanted.Text == signature.WrongResult,
		},
	}
	// What the verifier passed before the trip, it refuses after it.
	f.InConversion = spec.Kind == XLA && spec.Format == "hlo" &&
		(obs.note("stage") == "convert" || obs.note("stage") == "compile" && strings.Contains(obs.Stderr, "Failed after pipeline-start"))
	return f
}

// describeDevice returns "" if a command may or may not have used one.
func describeDevice(spec Spec, obs *observation) string {
	platform := obs.note("device")
	switch {
	case platform == "cpu" || spec.Device == "cpu":
		return "CPU"
	case obs.GPU != "":
		return obs.GPU
	case platform != "":
		return platform
	case spec.Kind == Command && spec.GPUsPerRun == 0:
		return ""
	}
	return "CPU"
}
