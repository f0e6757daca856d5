package oracle

import (
	"context"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

// chooseCheck takes the first check that the original passes. Nothing is asked of
// candidates that the original cannot do.
func (o *Oracle) chooseCheck(ctx context.Context) error {
	verifier, ok := o.backend.(backend.Verifier)
	if !ok {
		return nil
	}
	for _, check := range verifier.Checks(o.base) {
		if check.Command == nil {
			if o.invalid = o.first.Report.Phase == run.Verifying; !o.invalid {
				o.check = &check
			}
			return nil
		}
		plan := verifying(o.base, &check)
		out, err := o.recallOr(ctx, plan, o.runDespiteOutage)
		if err != nil {
			return err
		}
		o.inputCompiles = check.Executes && !out.Report.NothingCompiled
		if o.passed(plan, out) {
			if o.invalid = false; !out.Report.NothingCompiled {
				o.check = &check
			}
			return nil
		}
		sameError := o.seeAny(plan, out).SameText(o.wanted.Signature)
		if o.invalid = !check.Executes && (sameError || o.wanted.Malformed()); sameError {
			return nil
		}
	}
	return nil
}

func verifying(plan backend.Plan, check *backend.Check) backend.Plan {
	plan.Step, plan.Check = backend.Verify, check
	return plan
}

// valid reports whether a candidate that has had its main run passes the check, if there is one.
func (o *Oracle) valid(ctx context.Context, plan backend.Plan) (bool, error) {
	if o.check == nil || o.check.Command == nil {
		return true, nil
	}
	plan = verifying(plan, o.check)
	out, err := o.runDespiteOutage(ctx, plan)
	if err != nil || !o.passed(plan, out) {
		return false, err
	}
	if !out.Report.NothingCompiled {
		o.trust.checkTells.Store(true)
	}
	return true, nil
}

// CompilesNothing reports whether a script makes no compiled call any more, although the input did.
// Only an input that fails eagerly too can end so, unless a baseline holds it back.
func (o *Oracle) CompilesNothing(ctx context.Context, c reduce.Candidate) (bool, error) {
	verifier, ok := o.backend.(backend.Verifier)
	if !ok || o.check != nil || !o.inputCompiles || !o.hasTime(0) {
		return false, nil
	}
	out, err := o.runOnce(ctx, verifying(o.planFor(c), &verifier.Checks(o.base)[0]))
	return err == nil && out.Report.NothingCompiled, err
}

// passed also reads the log, since a script may catch its error and exit with 0.
func (o *Oracle) passed(plan backend.Plan, out *run.Outcome) bool {
	return out.Succeeded() && o.seeAny(plan, out).Text == ""
}
