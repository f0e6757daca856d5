package oracle

import (
	"cmp"
	"context"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"opreduce/reduce"
)

// quickRun is the time up to which a result is run again to see whether it is flaky.
const quickRun = 5 * time.Second

// Confirm runs a result as the user would: in a fresh process, with none of the
// oracle's shortcuts. If that shows earlier verdicts to be unsound, because the bug is flaky,
// was made by a shortcut or is another miscompile, the oracle mends its ways and reports stale.
func (o *Oracle) Confirm(ctx context.Context, c reduce.Candidate) (confirmed, stale bool, err error) {
	if shared, err := o.settleCure(ctx, c); !shared {
		if err == nil {
			o.opts.Say("the result is another miscompile, as %s; going back", o.notCured())
		}
		return false, true, err
	}
	plain := o.request(c)
	plain.settings = settings{CompileOnly: o.base.CompileOnly}
	plain.Alone = o.onGPU() // it may take all their memory
	if o.base.Reference == "on" {
		plain.Reference = "on"
	}
	obs, steady, err := o.reproduceSteadily(ctx, plain)
	if !steady && err == nil && o.rate == 0 {
		obs, stale, err = o.recount(ctx, plain, obs)
	}
	if obs != nil {
		o.last = obs
	} else if err == nil && o.base.hasShortcuts() {
		var made *observation
		if made, err = o.reproduce(ctx, o.request(c)); made != nil {
			o.opts.Say("the result does not fail in a fresh process; going back, and on without warm or pinned runs")
			o.base.settings, stale = plain.settings, true
			if o.onGPU() {
				o.pool.slots.resize(1)
			}
		}
	}
	return obs != nil, stale, err
}

// reproduceSteadily is reproduce. For the first result, if runs are quick, it makes
// two more at the same time to see whether the bug is flaky.
func (o *Oracle) reproduceSteadily(ctx context.Context, req request) (obs *observation, steady bool, err error) {
	var repeats errgroup.Group
	var missed atomic.Bool
	latest := cmp.Or(time.Duration(o.latestHit.Load()), o.first.Elapsed)
	if o.last == nil && o.rate == 0 && latest < quickRun && o.first.Exceeded == "" {
		for range 2 {
			repeats.Go(func() error {
				hit, err := o.attempt(ctx, o.request(req.Candidate))
				if hit == nil {
					missed.Store(true)
				}
				return err
			})
		}
	}
	obs, err = o.reproduce(ctx, req)
	err = cmp.Or(repeats.Wait(), err)
	return obs, obs != nil && !missed.Load(), err
}

func (s settings) hasShortcuts() bool { return s.Warm || s.Pinned || s.Frugal || s.Reference == "off" }

// Data returns the side files of the confirmed result, as its run used them.
func (o *Oracle) Data() map[string][]byte {
	files := map[string][]byte{}
	for name, data := range o.last.Files {
		if name, ok := strings.CutPrefix(name, "argument."); ok {
			files[name] = data
		}
	}
	return files
}
