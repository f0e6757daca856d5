package oracle

import (
	"context"
	"strings"
	"time"

	"opreduce/reduce"
)

// quickRun is the time up to which a result is run again to see whether it is flaky.
const quickRun = 5 * time.Second

// Confirm runs a result as the user would: in a fresh process, with none of the
// oracle's shortcuts. If that shows earlier verdicts to be unsound, because the bug
// is flaky or was made by a shortcut, the oracle mends its ways and reports stale.
func (o *Oracle) Confirm(ctx context.Context, c reduce.Candidate) (confirmed, stale bool, err error) {
	plain := o.request(c)
	plain.settings = settings{CompileOnly: o.base.CompileOnly}
	plain.Alone = o.onGPU() // it may take all their memory
	if o.base.Reference == "on" {
		plain.Reference = "on"
	}
	obs, err := o.reproduce(ctx, plain)
	steady := obs != nil
	for again := 0; again < 2 && o.last == nil && steady && o.rate == 0 && obs.Elapsed < quickRun && obs.Exceeded == ""; again++ {
		var next *observation
		next, err = o.attempt(ctx, o.request(c))
		steady = next != nil
	}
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
