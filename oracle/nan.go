package oracle

import (
	"context"

	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

// seekNaN runs a candidate as if the bug were a NaN, whatever it is.
func (o *Oracle) seekNaN(ctx context.Context, c reduce.Candidate) (*run.Outcome, error) {
	plan := o.planFor(c)
	plan.Compare, plan.NaN, plan.AgainstBaseline = true, true, plan.Baseline != nil
	return o.examine(ctx, plan)
}

// FirstNotFinite runs a candidate, and returns the position of its first result that has a NaN
// or an infinity which the reference's has not.
func (o *Oracle) FirstNotFinite(ctx context.Context, c reduce.Candidate) (output int, found bool, err error) {
	if !o.base.HasHelper() {
		return 0, false, nil
	}
	var out *run.Outcome
	err = o.onTrust(ctx, func() (_ doubt, err error) {
		out, err = o.seekNaN(remembering(ctx, c.Key()), c)
		return nil, err
	})
	if err != nil || out.Report.NotFinite == nil {
		return 0, false, err
	}
	return out.Report.NotFinite.Output, true, nil
}

// failsOwnCheck reports whether a script raises its error by itself, and not on the baseline.
// It then most likely objects to a value that has changed.
func (o *Oracle) failsOwnCheck() bool {
	return o.traits().RunsScript && o.base.Baseline != nil && !o.base.Compare && !o.isSlow() && o.opts.Match == nil &&
		o.first != nil && o.first.Signal == "" && o.first.Status != 0 && !o.first.Report.LibraryRaised
}

// observeOwnCheck learns whether a NaN is what a script's own check objects to.
func (o *Oracle) observeOwnCheck(ctx context.Context) error {
	if !o.failsOwnCheck() || o.opts.Once || !o.hasTime(0) || o.base.BaselinePython() == "" {
		return nil
	}
	out, err := o.seekNaN(ctx, o.original)
	if err == nil && out.Report.NotFinite != nil {
		o.behindOwnCheck = out
	}
	return err
}
