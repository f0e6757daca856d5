package oracle

import (
	"context"
	"strings"
	"time"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/symptom"
	"opreduce/reduce"
)

// pace is what the oracle knows of a bug that is the time that the input takes.
type pace struct {
	// in is the activity that is slow, and excess the input's cost in it as a multiple of the threshold.
	in     run.Activity
	excess float64
	// startUp is the cost of the user's command on an empty file, and that of the baseline's.
	startUp map[bool]time.Duration
	// mustEnd has candidates run to their end, since stopping them has let an endless or a broken one through.
	mustEnd bool
}

func (o *Oracle) isSlow() bool { return o.base.IsSlow() }

func (o *Oracle) slowness() symptom.Slowness {
	s := symptom.Slowness{Than: o.base.SlowerThan, By: o.base.SlowerBy}
	switch {
	case !s.IsSet():
	case o.pace.in != "":
		s.In = []run.Activity{o.pace.in}
	case s.By > 0 && o.base.Baseline == nil && o.traits().RunsScript:
		s.In = []run.Activity{run.InProgram, run.InCall} // an eager run has no compile to compare with
	default:
		s.In = run.Activities
	}
	return s
}

// longest returns the multiple of the threshold at which a run is stopped that is to be measured in
// full. The input's cost is worth some waiting, since the margins follow from it, but not to a check.
func (o *Oracle) longest() float64 {
	switch {
	case o.observed && o.first.Stopped():
		return o.pace.excess
	case o.observed:
		return 2 * o.pace.excess // what is slower still, edits have made so
	case o.opts.Once && !o.opts.Steady:
		return 1.05
	case o.base.SlowerBy > 0:
		return 3
	}
	return 6
}

// needed returns the multiple of the threshold that a candidate must cost.
func (o *Oracle) needed(c reduce.Candidate) float64 {
	if !o.observed || o.confirming {
		return 1
	}
	return max(symptom.SlowMargin(o.pace.excess), o.neededForSize(c))
}

// neededForSize is 0 under a factor, since the reference of a large candidate is slow too.
func (o *Oracle) neededForSize(c reduce.Candidate) float64 {
	if o.base.SlowerBy > 0 {
		return 0
	}
	lines := func(c reduce.Candidate) (n float64) {
		for _, piece := range c.Text {
			n += float64(strings.Count(piece, "\n"))
		}
		return n + 1
	}
	return symptom.SlowShare(o.pace.excess, lines(c)/lines(o.original))
}

func times(factor float64, d time.Duration) time.Duration { return time.Duration(factor * float64(d)) }

// examineCost measures a candidate, and its reference if it has one. Each run is stopped once its verdict is known.
func (o *Oracle) examineCost(ctx context.Context, plan backend.Plan) (out *run.Outcome, err error) {
	slow, needed := o.slowness(), o.needed(plan.Candidate)
	var reference *run.Outcome
	if o.observed {
		reference = o.first.Reference
	} else if slow.By > 0 { // the threshold is not known without it
		if reference, err = o.measureReference(ctx, plan, run.Costs{}); err != nil {
			return nil, err
		} else if !reference.Succeeded() {
			return &run.Outcome{Reference: reference}, nil
		}
	}
	stopAt := needed
	if !o.observed || o.confirming || o.pace.mustEnd {
		stopAt = o.longest()
	} else if slow.By > 0 {
		stopAt *= 1.5 // the candidate's reference may be a little slower than the input's
	}
	plan.Budget = run.Costs{}
	for _, in := range slow.In {
		plan.Budget[in] = times(stopAt, slow.Threshold(in, reference))
	}
	if out, err = o.measureCost(ctx, plan, o.call); err != nil {
		return nil, err
	}
	switch in, excess := slow.Slowest(out); {
	case !o.observed && slow.By > 0:
		out.Reference = reference
	case excess >= needed && (slow.By > 0 || plan.Baseline != nil):
		most := times(1/symptom.SlowMargin(needed), slow.Than)
		if slow.By > 0 {
			most = times(1/(slow.By*needed), out.Costs[in])
		}
		out.Reference, err = o.measureReference(ctx, plan, run.Costs{in: most, run.InCommand: most})
	}
	return out, err
}

func (o *Oracle) measureReference(ctx context.Context, plan backend.Plan, budget run.Costs) (*run.Outcome, error) {
	if plan.Budget = budget; plan.Baseline != nil {
		return o.measureCost(ctx, plan.ForBaseline(), o.call)
	}
	plan.Plain = true
	return o.recallOr(ctx, plan, o.runDespiteOutage)
}

// measureCost leaves a command's start-up out of its cost. The input's runs come first, and measure that.
func (o *Oracle) measureCost(ctx context.Context, plan backend.Plan, makeRun runMaker) (*run.Outcome, error) {
	startUp, isKnown := o.pace.startUp[plan.OnBaseline]
	if !isKnown && !o.observed && !plan.HasHelper() {
		empty := plan
		empty.Candidate = emptyFile
		out, err := makeRun(ctx, empty)
		if err != nil {
			return nil, err
		}
		if startUp = out.Costs[run.InCommand]; out.Stopped() {
			startUp = 0 // it is too slow for that to be start-up
			if !o.opts.Once {
				return nil, setupError("the command is as slow on an empty file, so it may not be reading the candidate",
					"check that {} or the file's path stands where it takes its input, or raise --slower-than")
			}
		}
		o.pace.startUp[plan.OnBaseline] = startUp
	}
	if limit, isLimited := plan.Budget[run.InCommand]; isLimited {
		plan.Budget[run.InCommand] = limit + startUp
	}
	for _, limit := range plan.Budget { // a busy machine must not end it first
		plan.TimeLimit = max(plan.TimeLimit, 10*limit)
	}
	out, err := makeRun(ctx, plan)
	if err == nil && startUp > 0 && out.Costs != nil {
		out.Costs[run.InCommand] = max(out.Costs[run.InCommand]-startUp, 0)
	}
	return out, err
}

// clearsMargin reports whether a run that shows the bug is slow enough for a search.
func (o *Oracle) clearsMargin(c reduce.Candidate, out *run.Outcome) bool {
	if !o.isSlow() {
		return true
	}
	_, excess := o.slowness().Slowest(out)
	isValid := out.Reference == nil || out.Reference.Succeeded()
	return excess >= o.needed(c) && isValid && (!o.pace.mustEnd || !o.outlastsInput(out))
}

func (o *Oracle) outlastsInput(out *run.Outcome) bool { return out.Stopped() && !o.first.Stopped() }

// confirmSlow is Confirm for a slow result. Its margin makes repeats needless.
func (o *Oracle) confirmSlow(ctx context.Context, plain backend.Plan) (confirmed, stale bool, err error) {
	out, err := o.examine(ctx, plain)
	if err != nil {
		return false, false, err
	}
	isEndless := o.outlastsInput(out) && plain.Candidate.Key() != o.original.Key()
	switch {
	case isEndless || o.see(out).Text != "" && !o.shows(out):
		if !o.pace.mustEnd {
			o.opts.Say("the result does not end as the input does; going back, and on without stopping runs early")
		}
		o.pace.mustEnd = true
		return false, true, nil
	case !o.shows(out):
		return false, false, nil
	}
	o.confirmed = out
	return true, false, nil
}
