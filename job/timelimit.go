package job

import (
	"context"
	"errors"
	"time"
)

var errTimeLimit = errors.New("the time limit was reached")

func (j *job) deadline() time.Time { return j.started.Add(j.TimeLimit) }

// withinLimit returns a context that ends some time before the time limit, with
// errTimeLimit as its cause.
func (j *job) withinLimit(ctx context.Context, early time.Duration) (context.Context, context.CancelFunc) {
	if j.TimeLimit <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadlineCause(ctx, j.deadline().Add(-early), errTimeLimit)
}

// timeToConfirm estimates how much of the time limit the search must leave for
// confirming its result.
func (j *job) timeToConfirm() time.Duration {
	run := j.oracle.Busy() / time.Duration(max(j.oracle.Calls(), 1))
	if rate := j.oracle.Failure().Rate; rate < 1 {
		// The test of a flaky bug takes about 5/rate runs, and this is twice that.
		return min(time.Duration(10/rate)*run, j.TimeLimit/2)
	}
	if spec := j.oracle.Spec(); spec.Compare || spec.NaN {
		return min(12*run, j.TimeLimit/4) // it also looks for the pass that miscompiles
	}
	return min(3*run, j.TimeLimit/10)
}
