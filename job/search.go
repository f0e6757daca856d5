package job

import (
	"context"
	"os"
	"slices"
	"time"

	"opreduce/formats"
	"opreduce/reduce"
)

// search shrinks the input, with the saved verdicts of an earlier run if there are any.
func (j *job) search(ctx context.Context) error {
	j.trail = []reduce.Program{j.start}
	err := j.resume(ctx)
	if err == nil {
		err = j.keepMerged()
	}
	if err == nil {
		err = j.searchFrom(ctx, j.start)
	}
	if err != nil {
		j.keepEarlierBest()
	}
	return err
}

// keepEarlierBest makes the result of the last run the best one again, if this run has
// stopped before it caught up with that.
func (j *job) keepEarlierBest() {
	earlier := j.output.earlier
	if earlier == nil || j.output.written {
		return
	}
	in := reduce.Input{Text: earlier.Text.String(), Files: earlier.Files, Python: j.Spec.Python}
	if p, _, err := formats.Load(j.result.Format, in); err == nil {
		j.trail, j.loaded = append(j.trail, p), append(j.loaded, p)
	}
}

// searchFrom searches from a program. Whatever beats the best result goes on the trail and to disk.
func (j *job) searchFrom(ctx context.Context, from reduce.Program) error {
	ctx, cancel := j.withinLimit(ctx, j.timeToConfirm())
	defer cancel()
	last, err := reduce.Run(ctx, from, j.passes, j.judge, reduce.Options{
		Jobs: j.jobs(), Trying: j.trying, Improved: j.improved, Panicked: j.onPanic(),
	})
	if err == nil {
		// This also replaces a luckier result of an earlier search, so that the result is repeatable.
		j.trail[len(j.trail)-1], j.result.Stopped = last, Fixpoint
	}
	return err
}

func (j *job) improved(p reduce.Program, pass string) error {
	if !p.Size().Less(j.best().Size()) {
		return nil
	}
	j.trail = append(thinned(j.trail), p)
	return j.announce(p, pass)
}

// announce tells the user of a new best result, and writes it.
func (j *job) announce(p reduce.Program, pass string) error {
	j.result.History = append(j.result.History, Improvement{j.calls(), sizeOf(p), j.seconds()})
	j.Progress.Improved(pass, sizeOf(p), j.calls())
	return j.output.writeUnconfirmed(p.Candidate())
}

// thinned drops some old programs of a long trail, which bounds memory and the runs that going back takes.
func thinned(trail []reduce.Program) []reduce.Program {
	const longest = 12
	if len(trail) < longest {
		return trail
	}
	return slices.Concat([]reduce.Program{trail[0], trail[2], trail[4]}, trail[6:])
}

func (j *job) onPanic() func(string, error) {
	if os.Getenv("OPREDUCE_STRICT") != "" {
		return nil // in tests, a panic must end the run
	}
	return func(pass string, err error) {
		j.Progress.Say("warning: skipping the pass %q, which has a bug; please report this:\n%v", pass, err)
	}
}

// judge returns a saved verdict, or else asks the oracle and saves its verdict.
func (j *job) judge(ctx context.Context, c reduce.Candidate) (reduce.Verdict, error) {
	key := c.Key()
	if c.Command != nil && len(c.Command) == 0 { // Key takes a command without flags for the given one
		key = reduce.Candidate{Text: c.Text, Files: c.Files, Command: []string{""}, Env: c.Env}.Key()
	}
	if verdict, ok := j.journal.lookup(key); ok {
		return verdict, nil
	}
	began := time.Now()
	verdict, err := j.oracle.Judge(ctx, c)
	if err != nil {
		return verdict, err
	}
	j.Progress.Judged(c.Text.Len(), verdict, time.Since(began))
	return verdict, j.journal.record(key, verdict, began)
}
