// Package triage sorts many failing files into bugs, and reduces one file of each.
//
// A triage runs the repro of each known bug, then each file that has no saved outcome,
// and then reduces one file of each failure that is no known bug.
package triage

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"opreduce/cmd/internal/siblings"
	"opreduce/formats"
	"opreduce/input"
	"opreduce/job"
	"opreduce/oracle"
	"opreduce/reduce"
)

// A Config is what the user asked for. Job.Output is the folder.
type Config struct {
	Job    job.Config
	Paths  []string
	Format formats.Format
	// Version is that of opreduce. Another version may word a signature differently.
	Version string
	// Progress is told how far each task, such as running the files, has come.
	Progress func(task string, done, total int)
}

type triage struct {
	Config
	say   func(format string, args ...any)
	store *store
	// members are the input files, in the order of their paths.
	members []*sample

	mu    sync.Mutex
	calls int
	// controls are files that are known to run. See [triage.checkControls].
	controls []control
	// missingTool is an error only if no other tool works, since formats may be mixed.
	missingTool error
	toolWorks   bool
}

// A sample is a file that triage runs: an input file, or the repro of a known bug.
type sample struct {
	path   string
	format formats.Format
	size   int
	// key identifies an input file's content. It is empty for a repro.
	key string
	// bug is the known bug, if this is its repro.
	bug *bug
	// outcome is nil until the file has been run.
	*outcome
	attempts attempts
}

// Run triages the files, and writes the index. The index is nil only if nothing was run.
func Run(ctx context.Context, pool *oracle.Pool, cfg Config) (*Index, error) {
	paths, err := collect(cfg.Paths, cfg.Job.Output)
	if err != nil {
		return nil, err
	}
	t := &triage{Config: cfg, say: cfg.Job.Progress.Say}
	if t.store, err = openStore(cfg.Job.Output, cfg.Job.Spec.Python, t.say); err != nil {
		return nil, err
	}
	defer t.store.close()
	t.Job.Pool, t.Job.Progress, t.Job.Oracle.Batch = pool, job.Progress{}, true
	t.Job.NoLower = true // a bug's folder holds one repro
	t.Job.Spec.Args = withPlaceholder(cfg.Job.Spec.Args, paths)
	t.Job.Spec.Baseline = withPlaceholder(cfg.Job.Spec.Baseline, paths)

	err = t.readMembers(ctx, paths)
	for _, task := range []func(context.Context) error{t.recheckBugs, t.runMembers, t.reduceGroups} {
		if err == nil {
			err = task(ctx)
		}
	}
	index := t.index()
	if err == nil {
		err = t.setupFailure()
	}
	return index, errors.Join(err, t.writeIndex(index, err))
}

// each does n pieces of work, enough at once to fill the pool.
func (t *triage) each(ctx context.Context, task string, n int, work func(ctx context.Context, i int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(max(t.Job.Pool.Jobs(), runtime.GOMAXPROCS(0))) // the pool may yet grow
	done := 0
	for i := 0; i < n && inner.Err() == nil; i++ {
		group.Go(func() error {
			err := work(inner, i)
			t.mu.Lock()
			defer t.mu.Unlock()
			if done++; err == nil && task != "" {
				t.Progress(task, done, n)
			}
			return err
		})
	}
	if err := group.Wait(); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}

// read reads a sample anew each time, since all the files together may not fit in memory.
func (t *triage) read(s *sample) (*input.Input, error) {
	if s.bug == nil || s.bug.Format == "" {
		return input.ReadWith(s.path, t.Format, t.Job.Spec.Python)
	}
	in, err := input.Read(s.path, formats.Text) // a confirmed result must not be cleaned
	if err == nil {
		in.Format = s.bug.Format
	}
	return in, err
}

// readMembers gives each file its key, and the outcome saved under that key.
func (t *triage) readMembers(ctx context.Context, paths []string) error {
	for _, path := range paths {
		t.members = append(t.members, &sample{path: path})
	}
	return t.each(ctx, "", len(paths), func(_ context.Context, i int) error {
		m := t.members[i]
		in, err := t.read(m)
		if err != nil {
			m.outcome = &outcome{Status: unreadable, Reason: err.Error()}
			return nil
		}
		m.format, m.size, m.key = in.Format, len(in.Text), keyOf(in)
		if m.outcome = t.store.lookup(m.key); m.outcome != nil {
			t.addControl(m, m.outcome, false)
		}
		return nil
	})
}

// keyOf covers a file's text and data, and the files beside a script that it needs.
func keyOf(in *input.Input) string {
	files := map[string][]byte{}
	maps.Copy(files, in.Files)
	if dir := filepath.Dir(in.Path); in.Format == formats.Python {
		for _, name := range siblings.Of(in.Text, dir, in.Name) {
			files["../"+name], _ = os.ReadFile(filepath.Join(dir, name)) // the run reports an error
		}
	}
	return reduce.Candidate{Text: reduce.Text{string(in.Format), in.Text}, Files: files}.Key()
}

func (t *triage) runMembers(ctx context.Context) error {
	var firsts []*sample
	firstWith := map[string]*sample{}
	for _, m := range t.members {
		if m.outcome == nil && firstWith[m.key] == nil {
			firsts, firstWith[m.key] = append(firsts, m), m
		}
	}
	err := t.runAll(ctx, "running", firsts)
	for _, m := range t.members {
		if m.outcome == nil {
			m.outcome = firstWith[m.key].clone()
		}
	}
	return err
}

// setupFailure keeps a pipeline from taking a broken set-up for a night without bugs.
func (t *triage) setupFailure() error {
	if t.missingTool != nil && !t.toolWorks {
		return fmt.Errorf("no file could be run: %w", t.missingTool)
	}
	if slices.ContainsFunc(t.members, func(m *sample) bool { return m.Status != notRun && m.Status != unreadable }) {
		return nil
	}
	return job.UsageError("no file could be run; for " + t.members[0].path + ": " + t.members[0].Reason)
}
