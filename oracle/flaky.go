package oracle

import (
	"context"
	"errors"
	"math"
	"time"
)

const (
	// An input that passes gets this many more runs, within this time.
	secondChances    = 20
	secondChanceTime = 10 * time.Second
	// A rate is measured to this many hits, or runs.
	rateHits, rateRuns = 15, 120
	// So many hits with no miss mean that there is no rate to measure.
	steadyHits = 6
)

// observeFlaky gives an input that did not fail some more runs.
func (o *Oracle) observeFlaky(ctx context.Context, missed *NotReproduced) error {
	deadline := time.Now().Add(secondChanceTime)
	for misses := 1; misses <= secondChances && time.Until(deadline) > o.first.Elapsed; misses++ {
		err := o.observeOnce(ctx)
		if err == nil {
			o.rate = 1 / float64(misses+1) // unless a better estimate follows
			_, err = o.measure(ctx, o.request(o.original), 1)
		}
		if again := (*NotReproduced)(nil); !errors.As(err, &again) {
			return err
		}
	}
	return missed
}

// measure repeats a run that has already missed so often, and sets the rate unless
// it never or always shows the bug. It returns a run that did.
func (o *Oracle) measure(ctx context.Context, req request, misses int) (hit *observation, err error) {
	hits, giveUpAfter := 0, 20 // misses with no hit
	if o.first.Elapsed > quickRun {
		giveUpAfter = 5
	}
	for hits < rateHits && hits+misses < rateRuns && (hits > 0 || misses < giveUpAfter) && (misses > 0 || hits < steadyHits) {
		obs, err := o.attempt(ctx, req)
		if err != nil {
			return nil, err
		}
		if obs == nil {
			misses++
		} else {
			hit, hits = obs, hits+1
		}
	}
	if hits > 0 && misses > 0 {
		o.rate = float64(hits) / float64(hits+misses)
		o.opts.Say("the bug is flaky: it showed in %d of %d runs (%.0f%%), so runs are repeated", hits, hits+misses, 100*o.rate)
	}
	return hit, nil
}

// reproduce returns a run that shows the bug, or nil if the candidate has lost it.
//
// For a flaky bug this is Wald's sequential test of the known rate against a
// quarter of it. Retrying until one run fails would let the rate decay with every
// edit. A wrong no leaves an op behind for good, so it needs more evidence than a yes.
func (o *Oracle) reproduce(ctx context.Context, req request) (hit *observation, err error) {
	if o.rate == 0 {
		return o.attempt(ctx, req)
	}
	const accept, reject = 4.0, -6.0 // log-likelihood ratios
	kept := 0.8 * o.rate             // the rate is only an estimate
	decayed := kept / 4
	for evidence := 0.0; evidence < accept; {
		obs, err := o.attempt(ctx, req)
		if obs != nil {
			hit, evidence = obs, evidence+math.Log(kept/decayed)
		} else if evidence += math.Log((1 - kept) / (1 - decayed)); err != nil || evidence <= reject {
			return nil, err
		}
	}
	return hit, nil
}
