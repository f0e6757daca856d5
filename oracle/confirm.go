package oracle

import (
	"cmp"
	"context"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

// quickRun is the time up to which a result is run again to see whether it is flaky.
const quickRun = 5 * time.Second

// Confirm runs a result as the user would: in a fresh process, with none of the
// oracle's shortcuts. That may show earlier verdicts to be unsound, because the bug is
// flaky, was made by a shortcut or is another miscompile. The oracle then judges more
// strictly from there on, and reports stale.
func (o *Oracle) Confirm(ctx context.Context, c reduce.Candidate) (confirmed, stale bool, err error) {
	o.confirming = true
	defer func() { o.confirming = false }()
	if shared, err := o.sharesCulpritInTime(ctx, c); !shared {
		if err == nil {
			o.opts.Say("the result is another miscompile, as %s; going back", o.otherCulprit())
		}
		return false, true, err
	}
	if err := o.checkInTime(ctx, c); err != nil {
		return false, false, err
	}
	plain := o.planFor(c)
	plain.Settings = backend.Settings{CompileOnly: o.base.CompileOnly}
	plain.Alone = o.base.OnGPU() // it may take all their memory
	if o.base.Reference == backend.ReferenceOn {
		plain.Reference = backend.ReferenceOn
	}
	if o.isSlow() {
		return o.confirmSlow(ctx, plain)
	}
	if passes, err := o.passesOwnAssertion(ctx, plain); !passes {
		return false, true, err
	}
	hit, steady, err := o.reproduceSteadily(ctx, plain)
	if !steady && err == nil && o.rate == 0 {
		hit, stale, err = o.recount(ctx, plain, hit)
	}
	if hit != nil {
		o.confirmed = hit
	} else if err == nil && o.base.Settings != plain.Settings {
		var made *run.Outcome
		if made, err = o.reproduce(ctx, o.planFor(c)); made != nil {
			o.opts.Say("the result does not fail in a fresh process; going back, and on without warm or pinned runs")
			o.base.Settings, stale = plain.Settings, true
			o.trust.shortcuts.Store(false)
			if o.base.OnGPU() {
				o.pool.RunOneAtATime()
			}
		}
	}
	return hit != nil, stale, err
}

// reproduceSteadily is reproduce. For the first result, if runs are quick, it makes
// two more at the same time to see whether the bug is flaky.
func (o *Oracle) reproduceSteadily(ctx context.Context, plan backend.Plan) (hit *run.Outcome, steady bool, err error) {
	var repeats errgroup.Group
	var missed atomic.Bool
	latest := cmp.Or(time.Duration(o.latestHit.Load()), o.first.Elapsed)
	if !o.opts.Steady && o.confirmed == nil && o.rate == 0 && latest < quickRun && o.first.Exceeded == "" && o.hasTime(latest) {
		for range 2 {
			repeats.Go(func() error {
				repeat, err := o.attempt(ctx, o.planFor(plan.Candidate))
				if repeat == nil {
					missed.Store(true)
				}
				return err
			})
		}
	}
	hit, err = o.reproduce(ctx, plan)
	err = cmp.Or(repeats.Wait(), err)
	return hit, hit != nil && !missed.Load(), err
}

// Data returns the data files of the confirmed result, as its run used them.
func (o *Oracle) Data() map[string][]byte {
	files := map[string][]byte{}
	for name, data := range o.confirmed.Files {
		if name, ok := strings.CutPrefix(name, "argument."); ok {
			files[name] = data
		}
	}
	return files
}
