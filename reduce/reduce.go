// Package reduce shrinks a program while an oracle still sees its bug.
//
// The search is ddmin over the edits that passes offer. It takes the passes in
// turn, level by level, until every pass has run on the same program and no
// single edit has helped. Finding k needed edits among n takes about
// 1.5k·log2(n/k) oracle calls.
//
// Groups of edits that do not depend on each other are judged in parallel, and
// spare jobs judge candidates ahead of need. Verdicts are used in
// serial order: with a deterministic oracle the result is the same for any
// number of jobs. The package knows no format and starts no process; package
// opreduce/formats supplies programs and passes.
package reduce

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"
)

// Options configure Run. The callbacks are called one at a time, by Run's goroutine.
type Options struct {
	// Jobs is the most candidates judged at once. Zero means one.
	Jobs int
	// Trying is told the pass whose verdict the search is waiting for.
	Trying func(pass string)
	// Improved is given each new best program. An error ends the search.
	Improved func(p Program, pass string) error
	// Panicked, if set, is told of a pass that panics, and the search goes on
	// without that pass.
	Panicked func(pass string, err error)
}

// Run reduces start, which the caller has seen to show the bug. It returns the
// best program found, also when it returns an error. It returns soon after ctx is
// cancelled, even if a pass is still at work.
func Run(ctx context.Context, start Program, passes []Pass, oracle Oracle, opts Options) (Program, error) {
	se := &search{ctx: ctx, passes: passes, broken: map[int]bool{}, onPanic: opts.Panicked}
	sc := &scheduler{
		search: se, oracle: oracle, jobs: max(opts.Jobs, 1), group: &errgroup.Group{},
		answers: map[string]answer{}, running: map[string]*trial{},
	}
	sc.done = make(chan answer, sc.jobs)
	defer sc.close()

	best := start
	for at := se.enter(se.advance(state{best: start, bestKey: start.Candidate().Key()})); at.round != nil; {
		name := passes[at.round.pass].Name
		if opts.Trying != nil {
			opts.Trying(name)
		}
		at.round.starts[len(at.ended)] = nil // frees the candidates that are behind
		verdict, err := sc.await(ctx, at)
		if err != nil {
			return best, err
		}
		// An earlier lane of the round may have found a smaller program.
		if at.accepts(verdict == Yes) && at.program.Size().Less(best.Size()) {
			best = at.program
			if opts.Improved != nil {
				if err := opts.Improved(best, name); err != nil {
					return best, err
				}
			}
		}
		at = se.move(at, verdict == Yes)
	}
	return best, cmp.Or(context.Cause(ctx), se.aborted)
}
