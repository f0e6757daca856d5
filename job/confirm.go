package job

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"opreduce/oracle"
)

// mostSearches bounds how often the search is made, since confirming can send it back.
const mostSearches = 4

// confirm settles on a result that fails in a fresh process. If it finds that the
// search relied on wrong verdicts, it drops them and searches again.
func (j *job) confirm(ctx context.Context) error {
	for searches := 1; ; searches++ {
		wasSteady := j.oracle.Failure().Rate == 1
		misled, err := j.confirmOrGoBack(ctx)
		if err != nil {
			return err
		}
		if !misled || searches == mostSearches || j.result.Stopped == TimeLimit {
			j.accept()
			j.result.NothingCompiled, err = j.oracle.CompilesNothing(ctx, j.confirmed)
			return err
		}
		from := j.best()
		if wasSteady && j.oracle.Failure().Rate < 1 {
			from = j.start // chance has steered the whole search so far
		}
		if err := j.journal.reset(); err != nil {
			return err
		}
		if err := j.searchFrom(ctx, from); errors.Is(err, errTimeLimit) {
			j.result.Stopped = TimeLimit
		} else if err != nil {
			return err
		}
	}
}

// confirmOrGoBack shortens the trail to its last program that confirms. It reports
// whether wrong verdicts have misled the search. With an error, the trail stays whole.
func (j *job) confirmOrGoBack(ctx context.Context) (misled bool, err error) {
	for i, p := range slices.Backward(j.trail) {
		j.Progress.Trying("confirm", sizeOf(p), j.calls())
		confirmed, stale, err := j.oracle.Confirm(ctx, p.Candidate())
		if errors.Is(err, oracle.ErrDeadline) {
			return false, fmt.Errorf("%w; run the same command again to go on, or raise --time-limit", err)
		} else if err != nil {
			return false, err
		}
		if confirmed {
			j.trail = j.trail[:i+1]
			return misled || stale, nil
		}
		misled = true
	}
	return false, j.lostBug(ctx)
}

// lostBug returns the error for a tool under which not even the input fails any more.
func (j *job) lostBug(ctx context.Context) error {
	ctx, cancel := j.withinLimit(ctx, 0)
	defer cancel()
	problem := "not even the input fails in a fresh process any more"
	if objection, _ := j.oracle.Objection(ctx, j.original()); objection != "" { // it only adds detail
		problem += ": " + objection
	}
	return errors.New(problem + "\nthe tool or its environment may have changed; mend it, and run the same command again to go on")
}

// accept makes the best program the result, with the data that its confirming run used.
func (j *job) accept() {
	j.confirmed, j.result.Confirmed = j.best().Candidate(), true
	if j.oracle.Spec().Traits().SavesArguments {
		j.confirmed.Files = j.oracle.Data()
	}
}
