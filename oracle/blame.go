package oracle

import (
	"context"

	"opreduce/oracle/internal/backend"
	"opreduce/reduce"
)

// A Blame names the pass at fault. The zero value says that it is not known.
type Blame struct {
	Pass string
	// Cures says that the failure goes away without the pass. Otherwise it occurs in it.
	Cures bool
}

// Blame looks for the compiler pass that makes a result fail.
func (o *Oracle) Blame(ctx context.Context, c reduce.Candidate) (Blame, error) {
	if o.culprit != "" {
		return Blame{o.culprit, true}, nil
	}
	blamer, able := o.backend.(backend.Blamer)
	if !able || o.invalid || o.rate != 0 || o.first.Exceeded != "" || o.base.Compare || o.isSlow() {
		return Blame{}, nil
	}
	blame, err := blamer.Blame(ctx, backend.Inquiry{
		Plan: o.planFor(c), First: o.first, Run: o.call,
		FindCulprit: func(ctx context.Context, passes []string) (string, error) { return o.findCulprit(ctx, c, passes) },
	})
	return Blame{blame.Pass, blame.WorksWithout}, err
}
