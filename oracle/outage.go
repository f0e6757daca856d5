package oracle

import (
	"cmp"
	"context"
	"sync"
	"time"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
)

const (
	defaultOutagePatience = 30 * time.Second
	firstOutagePause      = 50 * time.Millisecond
	longestOutagePause    = 5 * time.Second
	mostRepeats           = 12
)

// A trouble is a failure that the set-up may have caused: a missing tool or module, a kill, or a lack of memory.
type trouble struct {
	message, log     string
	starved, missing bool
}

// troubleIn returns the trouble that a run met, or nil. The wanted bug is never one.
func (o *Oracle) troubleIn(plan backend.Plan, out *run.Outcome) *trouble {
	if problem := out.Report.Setup; problem != nil && problem.Missing {
		return &trouble{message: problem.Problem, log: problem.Problem, missing: true}
	}
	s := o.seeAny(plan, out)
	if out.Exceeded != "" || s.Text == "" || !s.Starved() && !s.CanBeOutage() && !out.CouldNotStart() {
		return nil
	}
	// A user's test may accept any failure, so its yes does not rule out an outage.
	if o.seeAny(o.base, o.first).Recurs(s) || !o.traits().Decides && o.shows(out) {
		return nil
	}
	return &trouble{message: cmp.Or(s.Message, s.String()), log: cmp.Or(s.Excerpt, s.String()), starved: s.Starved()}
}

// runDespiteOutage returns the outcome of a run that really took place.
//
// An edit can cause a trouble too, as by removing a line that an import needs. So a
// trouble is the candidate's own only if it keeps coming back while a control runs
// well. The control is the latest accepted candidate.
func (o *Oracle) runDespiteOutage(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	out, err := o.runUnstarved(ctx, plan)
	// Until the bug is known, and for the empty file, any failure is an answer.
	if err != nil || !o.observed || plan.Candidate.Text.Len() == 0 {
		return out, err
	}
	var before *trouble
	for runs, repeats := 0, 0; ; runs, repeats = runs+1, repeats+1 {
		met := o.troubleIn(plan, out)
		if met == nil || o.isExpected(plan, met) {
			return out, nil
		}
		if before != nil && met.message != before.message {
			repeats = 0
		}
		// A message may hold a number that varies, so there is a limit on all runs too.
		if repeats >= o.repeatsToBlame(plan, met) || runs >= mostRepeats {
			// A kill, or a trouble that the tool has had, may strike any later run by chance.
			if !met.starved && !met.missing && !isIn(&o.toolTroubles, met) {
				o.candidateTroubles.Store(met.message, true)
			}
			return out, nil
		}
		before = met
		// Some repeats have no control, or a tool that fails every other run would always pass it.
		if repeats%2 == 0 {
			if err := o.awaitTool(ctx, plan); err != nil {
				return nil, err
			}
		}
		if err := o.countCall(ctx); err != nil {
			return nil, err
		}
		if out, err = o.runUnstarved(ctx, plan); err != nil {
			return nil, err
		}
	}
}

func isIn(messages *sync.Map, met *trouble) bool {
	_, found := messages.Load(met.message)
	return found
}

// isExpected reports whether a trouble needs no second look, because it only says that
// a verifier which is being tried out lacks a library.
func (o *Oracle) isExpected(plan backend.Plan, met *trouble) bool {
	return plan.Step == backend.Verify && o.check == nil && !plan.Check.Executes && !met.starved && !met.missing
}

// repeatsToBlame returns how often a trouble must come back to count as the candidate's own.
func (o *Oracle) repeatsToBlame(plan backend.Plan, met *trouble) int {
	switch {
	case isIn(&o.toolTroubles, met):
		return mostRepeats
	case met.starved:
	case isIn(&o.candidateTroubles, met), plan.Step == backend.Verify && o.check == nil:
		return 1
	case o.base.Format == "python" && !met.missing:
		return 1 // edits to a script often break its imports
	}
	return 5
}

// awaitTool runs the control until it meets no trouble, or it is time to give up.
func (o *Oracle) awaitTool(ctx context.Context, troubled backend.Plan) error {
	var giveUp time.Time
	control := o.planFor(*o.accepted.Load())
	// The control must be known to work, so it takes nothing on trust.
	if o.trust.shortcuts.Load() {
		control.Warm = false
	}
	if troubled.OnBaseline {
		control.Budget = troubled.Budget
		control = control.ForBaseline()
	} else if o.isSlow() {
		control.Budget = troubled.Budget
	}
	isKnownToPass := o.check != nil && (!o.trust.check.Load() || o.trust.checkPassed.Load())
	if troubled.Step == backend.Verify && isKnownToPass { // which may be another tool's work
		control.Step, control.Check = troubled.Step, troubled.Check
	}
	for pause := firstOutagePause; ; pause = min(2*pause, longestOutagePause) {
		if err := o.countCall(ctx); err != nil {
			return err
		}
		out, err := o.runUnstarved(ctx, control)
		if err != nil {
			return err
		}
		met := o.troubleIn(control, out)
		if met == nil {
			o.inOutage.Store(false)
			return nil
		}
		o.toolTroubles.Store(met.message, true)
		if giveUp.IsZero() { // from here, so that a slow tool is tried again too
			giveUp = time.Now().Add(cmp.Or(o.opts.OutagePatience, defaultOutagePatience))
		}
		if time.Now().After(giveUp) || !o.hasTime(pause) {
			return &OutageError{met.log}
		}
		if !o.inOutage.Swap(true) {
			o.opts.Say("the tool has stopped working; trying again for a while:\n%s", indent(met.log))
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
