package oracle

import (
	"context"
	"sync"
	"time"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/symptom"
)

// hangLimit is how long a candidate must last, once the input has been seen to outlast the margin or not.
type hangLimit struct {
	sync.Mutex
	limit time.Duration
}

// examineHang gives a candidate more than the user's time limit, so that a result hangs with room to spare.
// The input is taken to last that long too, until a candidate ends within the margin.
func (o *Oracle) examineHang(ctx context.Context, plan backend.Plan) (*run.Outcome, error) {
	plan.TimeLimit = times(symptom.HangMargin, plan.Timeout)
	if plan.Warm {
		plan.TimeLimit += plan.StartUp / 2 // what a fresh process is given beyond its imports
	}
	out, err := o.examine(ctx, plan)
	if err != nil || out.TimedOut() || out.Elapsed <= plan.Timeout {
		return out, err
	}
	limit, err := o.limitOfInput(ctx, plan)
	if err != nil || out.Elapsed <= limit || limit == plan.TimeLimit {
		return out, err
	}
	plan.TimeLimit = limit
	return o.examine(ctx, plan)
}

// limitOfInput returns the plan's limit if the input outlasts it, and otherwise half of the input's own margin.
func (o *Oracle) limitOfInput(ctx context.Context, plan backend.Plan) (time.Duration, error) {
	o.hang.Lock()
	defer o.hang.Unlock()
	if o.hang.limit == 0 {
		plan.Candidate = o.original
		out, err := o.call(ctx, plan)
		if err != nil {
			return 0, err
		}
		if o.hang.limit = plan.TimeLimit; !out.TimedOut() {
			o.hang.limit = max(plan.Timeout, min((plan.Timeout+out.Elapsed)/2, plan.TimeLimit-1))
		}
	}
	return o.hang.limit, nil
}
