package oracle

import (
	"cmp"
	"context"
	"errors"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

// examine makes a candidate's main run, and the run that it is held against if there is one.
func (o *Oracle) examine(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	switch {
	case o.isSlow():
		return o.examineCost(ctx, plan)
	case plan.Baseline == nil:
		return o.call(ctx, plan)
	case plan.AgainstBaseline:
		return o.compareWithBaseline(ctx, plan)
	}
	// Most candidates have lost the bug, and then the baseline need not run.
	out, err := o.call(ctx, plan)
	if err != nil || o.see(out).Text == "" || o.observed && !o.shows(out) {
		return out, err
	}
	there := plan.ForBaseline()
	there.Compare = there.Compare && !o.assertsOnBaseline
	out.Reference, err = o.call(ctx, there)
	return out, err
}

// passesOwnAssertion runs a result on the baseline as it is, if the search has only compared its
// calls there. Its assertion may be tighter than that comparison, and is then asked of every candidate.
func (o *Oracle) passesOwnAssertion(ctx context.Context, plan backend.Plan) (bool, error) {
	if plan.Baseline == nil || !plan.Compare || plan.AgainstBaseline {
		return true, nil
	}
	plan.Compare = false
	there, err := o.call(ctx, plan.ForBaseline())
	if err != nil || there.Succeeded() {
		return err == nil, err
	}
	if !o.assertsOnBaseline {
		o.opts.Say("the result's assertion fails on the baseline too; going back")
	}
	o.assertsOnBaseline = true
	return false, nil
}

// compareWithBaseline runs the baseline first, since the main run needs its results.
func (o *Oracle) compareWithBaseline(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	there, err := o.call(ctx, plan.ForBaseline())
	if err != nil {
		return nil, err
	}
	if unmade := (&run.Outcome{Reference: there}); o.failureOnBaseline(unmade) != "" {
		return unmade, nil
	}
	out, err := o.call(ctx, plan.WithResultsOf(there))
	if err == nil {
		out.Reference = there
	}
	return out, err
}

func (o *Oracle) failureOnBaseline(out *run.Outcome) string {
	return o.definition(o.base).OnBaseline(out)
}

// checkReference returns an error unless the input has passed on the baseline, and its reference could be timed.
func (o *Oracle) checkReference(out *run.Outcome) error {
	there := out.Reference
	if there == nil {
		return nil
	}
	seen := o.seeAny(o.base, there)
	logged := indent(cmp.Or(seen.Excerpt, seen.String(), "it "+there.Ending()))
	switch failure := o.failureOnBaseline(out); {
	case o.base.Baseline == nil && !there.Succeeded() && !there.Stopped():
		return setupError("the reference cannot run the input, so there is no time to compare with:\n"+logged,
			"pass --baseline, or give --slower-than a time such as 30s")
	case failure == "":
		return nil
	case there.Report.Setup != nil:
		return onBaseline(asSetupError(there.Report.Setup))
	case there.CouldNotStart() || seen.Advice() != "":
		return onBaseline(setupError("\n"+logged, cmp.Or(seen.Advice(), "check its path and permissions")))
	default:
		return &NotReproduced{Reason: "the input does not pass on the baseline either: " + failure + "\nGive --baseline a version on which it works, or leave it out."}
	}
}

// onBaseline says whose set-up an error is about.
func onBaseline(err error) error {
	if problem := (*SetupError)(nil); errors.As(err, &problem) {
		return &SetupError{"the baseline cannot run the input: " + problem.Problem, "for the baseline, " + problem.Advice, problem.Missing}
	}
	return err
}

// ReplayOnBaseline is like Replay, but its commands pass. It returns "" if there is no baseline.
func (o *Oracle) ReplayOnBaseline(c reduce.Candidate, path string) string {
	there := o.latest().Reference
	if o.base.Baseline == nil || there == nil {
		return ""
	}
	return o.planFor(c).ReplayOnBaseline(there, path)
}
