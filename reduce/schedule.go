package reduce

import (
	"context"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// scheduler fills the cache of verdicts ahead of the search. Nothing that it
// does changes the order in which the search asks.
type scheduler struct {
	search  *search
	oracle  Oracle
	jobs    int
	group   *errgroup.Group
	answers map[string]answer
	running map[string]*trial
	done    chan answer
}

type trial struct {
	guesses *guess // under which the search will need it
	began   time.Time
	cancel  context.CancelFunc
}

// A guess is a verdict that was not yet known, in a list of them.
type guess struct {
	key     string
	yes     bool
	earlier *guess
}

type answer struct {
	key       string
	verdict   Verdict
	err       error
	cancelled bool
}

// await returns the verdict that the search needs, and keeps the other slots busy meanwhile.
func (sc *scheduler) await(ctx context.Context, at position) (Verdict, error) {
	for {
		if a, ok := sc.answers[at.key]; ok {
			return a.verdict, a.err
		}
		if ctx.Err() != nil {
			return Unknown, context.Cause(ctx)
		}
		sc.speculate(ctx, at)
		sc.collect()
	}
}

// collect waits for a trial to end, and a moment longer for those that began with it.
// They should end soon too, and with their verdicts fewer needless trials are started.
func (sc *scheduler) collect() {
	sc.cancelNeedless()
	first := <-sc.done
	began := sc.running[first.key].began
	sc.record(first)
	if first.cancelled {
		return
	}
	moment := time.Since(began) / 8
	isDue := func(t *trial) bool { return t.began.Sub(began).Abs() < moment }
	for late := time.After(moment); slices.ContainsFunc(slices.Collect(maps.Values(sc.running)), isDue); {
		sc.cancelNeedless()
		select {
		case a := <-sc.done:
			sc.record(a)
		case <-late:
			return
		}
	}
}

func (sc *scheduler) record(a answer) {
	sc.running[a.key].cancel()
	delete(sc.running, a.key)
	if !a.cancelled {
		sc.answers[a.key] = a
	}
}

func (sc *scheduler) cancelNeedless() {
	for _, t := range sc.running {
		if sc.refutes(t.guesses) {
			t.cancel()
		}
	}
}

func (sc *scheduler) refutes(g *guess) bool {
	for ; g != nil; g = g.earlier {
		if a, ok := sc.answers[g.key]; ok && (a.verdict == Yes) != g.yes {
			return true
		}
	}
	return false
}

// need starts a candidate that the search will need if the guesses hold, unless it has been started.
func (sc *scheduler) need(ctx context.Context, q *question, guesses *guess) {
	if t := sc.running[q.key]; t != nil {
		if guesses == nil || sc.refutes(t.guesses) {
			t.guesses = guesses // the same candidate, met on another way
		}
		return
	}
	if len(sc.running) == sc.jobs {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	sc.running[q.key] = &trial{guesses, time.Now(), cancel}
	key, candidate := q.key, q.candidate
	sc.group.Go(func() error {
		verdict, err := sc.oracle(ctx, candidate)
		sc.done <- answer{key, verdict, err, ctx.Err() != nil}
		return nil
	})
}

func (sc *scheduler) close() {
	for _, t := range sc.running {
		t.cancel()
	}
	_ = sc.group.Wait() // errors travel with the answers
}
