package oracle

import (
	"context"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

// Judge is the reduce.Oracle. If the tool has stopped working, it returns an *OutageError.
func (o *Oracle) Judge(ctx context.Context, c reduce.Candidate) (reduce.Verdict, error) {
	switch objection, err := o.objection(ctx, c); {
	case err != nil:
		return reduce.Unknown, err
	case objection != "":
		o.objections.add(objection)
		return reduce.No, nil
	}
	o.accepted.Store(&c)
	return reduce.Yes, nil
}

// Objection says why a candidate could not be the result, and is empty if it could.
// It must not be called during a search.
func (o *Oracle) Objection(ctx context.Context, c reduce.Candidate) (string, error) {
	if objection, err := o.objection(ctx, c); objection != "" || err != nil {
		return objection, err
	}
	if shared, err := o.sharesCulprit(ctx, c); !shared {
		return o.otherCulprit(), err
	}
	return "", nil
}

func (o *Oracle) objection(ctx context.Context, c reduce.Candidate) (objection string, err error) {
	err = o.onTrust(ctx, func() (doubt, error) {
		hit, err := o.reproduce(ctx, o.planFor(c))
		if objection = ""; hit != nil {
			o.trust.shortcuts.Store(false)
		} else if err == nil {
			objection = o.whyMissed(o.latestMiss.Load())
		}
		return o.doubtShortcuts(), err
	})
	if objection != "" || err != nil {
		return objection, err
	}
	err = o.onTrust(ctx, func() (doubt, error) {
		objection = ""
		if ok, err := o.valid(ctx, o.planFor(c)); !ok {
			objection = "it prints the same error, but does not pass " + o.check.Name
			return o.doubtCheck(), err
		}
		o.trust.checkPassed.Store(true)
		if o.culprit != "" {
			if ok, err := o.worksWithout(ctx, o.planFor(c), o.culprit); !ok {
				objection = o.otherCulprit()
				return nil, err
			}
		}
		return nil, nil
	})
	return objection, err
}

func (o *Oracle) whyMissed(out *run.Outcome) string {
	switch failure := o.failureOnBaseline(out); {
	case failure != "":
		return "it does not pass on the baseline: " + failure
	case o.isSlow() && (out.Succeeded() || out.Stopped()):
		return "it is not clearly over the threshold, or takes far less than its share of the input's time"
	}
	return o.wanted.Difference(o.see(out).Signature)
}

// attempt makes one call, and returns its outcome if that shows the bug.
func (o *Oracle) attempt(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	examine := o.examine
	if o.first.TimedOut() && plan.Timeout > 0 && !o.confirming {
		examine = o.examineHang
	}
	out, err := examine(ctx, plan)
	if err != nil {
		return nil, err
	}
	if o.shows(out) && o.clearsMargin(plan.Candidate, out) {
		o.latestHit.Store(int64(out.Elapsed))
		return out, nil
	}
	o.latestMiss.Store(out)
	return nil, o.reportOther(ctx, plan, out)
}

func (o *Oracle) shows(out *run.Outcome) bool { return o.wanted.Recurs(o.see(out)) }

// A runMaker is one of the ways to carry out a plan.
type runMaker func(context.Context, backend.Plan) (*run.Outcome, error)

// call makes a run that counts in Calls. The further steps of one candidate do not count.
func (o *Oracle) call(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	return o.recallOr(ctx, plan, func(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
		if err := o.countCall(ctx); err != nil {
			return nil, err
		}
		return o.runDespiteOutage(ctx, plan)
	})
}

// runUnstarved repeats a run alone if its neighbours may have taken the memory or time that it needed.
func (o *Oracle) runUnstarved(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	out, err := o.runOnce(ctx, plan)
	if err != nil || !out.Crowded || !o.starved(plan, out) {
		return out, err
	}
	plan.Alone = true
	if out, err = o.runOnce(ctx, plan); err == nil && !o.starved(plan, out) {
		o.pool.RunFewer()
	}
	return out, err
}

func (o *Oracle) runOnce(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	out, err := o.pool.Run(ctx, plan.Request())
	if err == nil {
		o.busy.Add(int64(out.Elapsed))
		if o.confirming && !o.hasTime(0) {
			o.lateRuns.Add(1)
		}
	}
	return out, asSetupError(err)
}

func (o *Oracle) starved(plan backend.Plan, out *run.Outcome) bool {
	return out.TimedOut() || out.Exceeded == "" && o.seeAny(plan, out).Starved()
}

// reportOther passes on a different failure, unless the candidate was merely invalid.
func (o *Oracle) reportOther(ctx context.Context, plan backend.Plan, out *run.Outcome) error {
	if o.opts.Other == nil || plan.Candidate.Command != nil || plan.Candidate.Text.Len() == 0 || o.traits().Decides {
		return nil
	}
	s := o.seeAny(plan, out)
	if s.Text == "" || s.SameText(o.wanted.Signature) || o.adviceOn(s) != "" || s.Malformed() || s.Starved() ||
		out.Exceeded != "" || out.Unmet != "" || out.Report.Phase == run.Verifying {
		return nil
	}
	worthKeeping, err := s.Signal != "", error(nil)
	if o.check != nil {
		worthKeeping, err = o.valid(ctx, plan)
	}
	if worthKeeping {
		o.opts.Other(s.String(), plan.Candidate)
	}
	return err
}
