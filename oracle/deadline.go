package oracle

import (
	"context"
	"errors"
	"time"
)

// ErrDeadline says that Confirm would need more runs than Options.Deadline leaves it.
var ErrDeadline = errors.New("there is no time left to confirm the result")

// mostLateRuns is how many runs of Confirm may end after the deadline.
const mostLateRuns = 2

// hasTime reports whether the deadline, if there is one, is more than d away.
func (o *Oracle) hasTime(d time.Duration) bool {
	return o.opts.Deadline.IsZero() || time.Until(o.opts.Deadline) > d
}

// untilDeadline returns a context that ends at the deadline, with ErrDeadline as its cause.
func (o *Oracle) untilDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.opts.Deadline.IsZero() {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, o.opts.Deadline, ErrDeadline)
}

// countCall counts a call that is about to be made, or says why it may not be.
func (o *Oracle) countCall(ctx context.Context) error {
	most := int64(mostLateRuns)
	if o.base.Baseline != nil {
		most *= 2 // each has its counterpart there
	}
	if o.confirming && o.lateRuns.Load() >= most {
		return ErrDeadline
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	o.calls.Add(1)
	return nil
}
