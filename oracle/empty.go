package oracle

import (
	"context"
	"time"

	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

var emptyFile = reduce.Candidate{Text: reduce.Text{""}}

// checkReadsCandidate refuses a command or a test that an empty file satisfies.
func (o *Oracle) checkReadsCandidate(ctx context.Context) (err error) {
	if !o.traits().UsersOwn || o.isSlow() { // there, its cost on an empty file is taken off
		return nil
	}
	if o.empty == nil {
		if o.empty, err = o.call(ctx, o.planFor(emptyFile)); err != nil {
			return err
		}
	}
	switch {
	case !o.shows(o.empty):
		return nil
	case o.empty.TimedOut():
		return setupError("it runs out of time on an empty file too", "raise --timeout, and check that it reads the candidate")
	case o.traits().Decides:
		return setupError("the test accepts an empty file too, so it is not reading the candidate",
			"it gets the candidate as $1, on standard input and as "+o.base.Base()+
				" in its working folder, and must exit 0 only if that shows the bug (see --invert)")
	}
	return setupError("the command fails in the same way on an empty file, so it is not reading the candidate:\n  "+o.wanted.String(),
		"check its flags, and that {} or the file's path stands where it takes its input")
}

// runEmptyAlongside starts the run for checkReadsCandidate beside the first run, and
// returns a function that waits for it. It returns nil if there is no slot to spare,
// or if company might change the first run: on a GPU, or under a time limit.
func (o *Oracle) runEmptyAlongside(ctx context.Context) func() *run.Outcome {
	if !o.traits().UsersOwn || o.first != nil || o.opts.Once || o.opts.Batch ||
		o.pool.Jobs() == 1 || o.pool.Remote() || o.base.OnGPU() || o.base.Timeout > 0 || o.isSlow() {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	done, plan := make(chan *run.Outcome), o.planFor(emptyFile)
	go func() {
		defer cancel()
		out, _ := o.call(ctx, plan) // after an error it is run again, in its turn
		done <- out
	}()
	return func() *run.Outcome {
		defer time.AfterFunc(leastRunLimit, cancel).Stop()
		return <-done
	}
}
