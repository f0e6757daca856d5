package symptom

import (
	"fmt"
	"strings"
	"time"

	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// The signatures of a run that takes too long.
const (
	SlowCompile = "slow compile"
	SlowRun     = "slow run"
	SlowCall    = "slow compile or run"
	SlowScript  = "slow script"
	SlowCommand = "slow command"
)

var slowIn = map[run.Activity]struct{ signature, subject string }{
	run.InCompiler: {SlowCompile, "compiling"},
	run.InProgram:  {SlowRun, "running"},
	run.InCall:     {SlowCall, "compiling and running"},
	run.InScript:   {SlowScript, "the script's own code"},
	run.InCommand:  {SlowCommand, "the command"},
}

// A Slowness is the threshold from which the cost of one activity is the bug.
type Slowness struct {
	Than time.Duration
	By   float64 // a factor over the reference's cost, in place of Than
	// In lists the activities that count.
	In []run.Activity
}

// IsSet reports whether there is a threshold.
func (s Slowness) IsSet() bool { return s.Than > 0 || s.By > 0 }

// leastSlow is the least cost that a factor can make slow. The ratio of two tiny costs is noise.
const leastSlow = 500 * time.Millisecond

// Threshold returns the cost from which an activity is slow. The reference may be nil, if it has not run yet.
func (s Slowness) Threshold(in run.Activity, reference *run.Outcome) time.Duration {
	switch {
	case s.By == 0:
		return s.Than
	case reference == nil:
		return leastSlow
	}
	return max(leastSlow, time.Duration(s.By*float64(max(referenceCost(in, reference), proc.MeterTick))))
}

// referenceCost takes all that a baseline command does for each activity of a built-in oracle.
func referenceCost(in run.Activity, reference *run.Outcome) time.Duration {
	return max(reference.Costs[in], reference.Costs[run.InCommand])
}

// Slowest returns the activity that is furthest over its threshold, and its cost as a multiple of that.
func (s Slowness) Slowest(out *run.Outcome) (slowest run.Activity, excess float64) {
	for _, in := range s.In {
		if ratio := float64(out.Costs[in]) / float64(s.Threshold(in, out.Reference)); ratio > excess {
			slowest, excess = in, ratio
		}
	}
	return slowest, excess
}

// Describe says what each activity has cost.
func (s Slowness) Describe(out *run.Outcome) string {
	var parts []string
	for _, in := range s.In {
		if out.Costs[in] == 0 {
			continue
		}
		bound := ""
		if slowest, _ := s.Slowest(out); out.Stopped() && in == slowest {
			bound = "more than "
		}
		part := fmt.Sprintf("%s takes %s%.2f s", slowIn[in].subject, bound, out.Costs[in].Seconds())
		if reference := out.Reference; reference != nil && !reference.Stopped() {
			part += fmt.Sprintf(", against %.2f s", referenceCost(in, reference).Seconds())
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return "it takes no measurable time"
	}
	return strings.Join(parts, "; ")
}

// slow is a compile or a run that costs more than a threshold.
type slow struct{}

func (slow) See(d Definition, out *run.Outcome) (signature.Signature, bool) {
	in, excess := d.Slow.Slowest(out)
	if excess <= 1 {
		return signature.Signature{}, d.Slow.IsSet()
	}
	return signature.Signature{Text: slowIn[in].signature, Weak: true, Excerpt: d.Slow.Describe(out)}, true
}

// Same refuses a candidate that goes on to fail, unless the input did too.
func (slow) Same(first, later Sighting) bool {
	works := func(out *run.Outcome) bool { return out.Succeeded() || out.Stopped() }
	return first.Same(later.Signature) && (works(later.Outcome) || !works(first.Outcome))
}

func (slow) Flags(d Definition) []string {
	switch {
	case d.Slow.By > 0:
		return []string{"--slower-than", fmt.Sprintf("%gx", d.Slow.By)}
	case d.Slow.Than > 0:
		return []string{"--slower-than", d.Slow.Than.String()}
	}
	return nil
}

// SlowMargin returns the excess that a candidate must have, given the input's. It lies well
// above the threshold, so that noise cannot take the result below that, and well below the input.
func SlowMargin(input float64) float64 { return (1 + min(input, 2)) / 2 }

// SlowShare returns the excess that a candidate must have if it is the given share of the input's
// size. One that has lost the cause, and is slow merely because it is still large, has less.
func SlowShare(input, size float64) float64 { return input * min(size, 1) / 2 }
