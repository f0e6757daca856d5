package oracle

import (
	"context"
	"errors"
	"math"
	"time"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
)

const (
	// An input that passes gets this many more runs, within this time.
	secondChances    = 20
	secondChanceTime = 10 * time.Second
	// A rate is measured to this many hits, or runs.
	rateHits, rateRuns = 15, 120
)

// observeFlaky gives an input that did not fail some more runs.
func (o *Oracle) observeFlaky(ctx context.Context, missed *NotReproduced) error {
	deadline := time.Now().Add(secondChanceTime)
	for misses := 1; misses <= secondChances && time.Until(deadline) > o.first.Elapsed && o.hasTime(0); misses++ {
		err := o.observeOnce(ctx)
		if err == nil {
			o.rate = 1 / float64(misses+1) // unless a better estimate follows
			err = o.measure(ctx, o.planFor(o.original), 1)
		}
		if again := (*NotReproduced)(nil); !errors.As(err, &again) {
			return err
		}
	}
	return missed
}

// measure repeats a run that has already missed the given number of times, and sets the rate unless
// it never or always shows the bug.
func (o *Oracle) measure(ctx context.Context, plan backend.Plan, misses int) error {
	hits := 0
	for hits < rateHits && hits+misses < rateRuns && (hits > 0 || misses < o.patience()) && o.hasTime(0) {
		out, err := o.attempt(ctx, plan)
		if err != nil {
			return err
		}
		if out == nil {
			misses++
		} else {
			hits++
		}
	}
	if hits > 0 && misses > 0 {
		o.rate = float64(hits) / float64(hits+misses)
		o.opts.Say("the bug is flaky: it showed in %d of %d runs (%.0f%%), so runs are repeated", hits, hits+misses, 100*o.rate)
	}
	return nil
}

// suspectFlaky runs the original a few times, and measures its rate if it misses.
func (o *Oracle) suspectFlaky(ctx context.Context) error {
	plan := o.planFor(o.original)
	for i := 0; i < 3 && o.hasTime(0) && !o.isSlow(); i++ {
		if out, err := o.attempt(ctx, plan); err != nil {
			return err
		} else if out == nil {
			return o.measure(ctx, plan, 1)
		}
	}
	return nil
}

// patience is the number of misses, with no hit, after which the bug is taken to be gone.
func (o *Oracle) patience() int {
	if o.first.Elapsed > quickRun {
		return 5
	}
	return 20
}

// recount handles a result that missed although the bug was thought steady. If it
// comes and goes, it is judged again by the rate of the original, not by its own.
func (o *Oracle) recount(ctx context.Context, plan backend.Plan, hit *run.Outcome) (out *run.Outcome, flaky bool, err error) {
	for try := 1; hit == nil && err == nil && try < o.patience(); try++ {
		hit, err = o.attempt(ctx, plan)
	}
	if hit == nil {
		return nil, false, err
	}
	original := plan
	original.Candidate = o.original
	if err = o.measure(ctx, original, 0); err != nil {
		return nil, false, err
	}
	if o.rate == 0 && o.hasTime(0) { // past the deadline, nothing was measured
		o.rate = 1
		o.opts.Say("the input always fails, and the result only at times, so runs are repeated")
	}
	out, err = o.reproduce(ctx, plan)
	return out, true, err
}

// reproduce returns a run that shows the bug, or nil if the candidate has lost it.
//
// For a flaky bug this is Wald's sequential test of the known rate against a
// quarter of it. Retrying until one run fails would let the rate decay with every
// edit. A wrong no leaves an op behind for good, so it needs more evidence than a yes.
func (o *Oracle) reproduce(ctx context.Context, plan backend.Plan) (hit *run.Outcome, err error) {
	if o.rate == 0 {
		return o.attempt(ctx, plan)
	}
	const accept, reject = 4.0, -6.0 // log-likelihood ratios
	kept := 0.8 * o.rate             // the rate is only an estimate
	decayed := kept / 4
	if o.rate == 1 {
		kept, decayed = 0.97, 0.6 // a steady bug is to stay so
	}
	for evidence := 0.0; evidence < accept; {
		out, err := o.attempt(ctx, plan)
		if errors.Is(err, ErrDeadline) && evidence > 0 {
			break // the search has tested it in full, and now it has failed afresh too
		}
		if out != nil {
			hit, evidence = out, evidence+math.Log(kept/decayed)
		} else if evidence += math.Log((1 - kept) / (1 - decayed)); err != nil || evidence <= reject {
			return nil, err
		}
	}
	return hit, nil
}
