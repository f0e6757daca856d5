package job_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"opreduce/input"
	"opreduce/internal/testenv"
	"opreduce/job"
	"opreduce/oracle"
)

// bug ends a tool's script. It fails on a file with a sine and a tanh.
const bug = `if grep -q sine "$file" && grep -q tanh "$file"; then echo 'INTERNAL: cannot fuse' >&2; exit 1; fi`

const smallest = "sine\ntanh\n"

// A fixture is a folder with an input, in.txt, and a tool that fails on it.
type fixture struct {
	*testing.T
	dir string
	cfg job.Config
}

// newFixture makes a tool that runs the prelude first. There, $file is the candidate,
// $runs counts the runs so far and $dir is the folder.
func newFixture(t *testing.T, prelude string) *fixture {
	f := &fixture{T: t, dir: t.TempDir()}
	hay := strings.Repeat("hay\n", 13)
	f.write("in.txt", hay+"sine\n"+hay+"tanh\n"+hay)
	f.setTool("tool", prelude)
	f.cfg = job.Config{Command: []string{f.path("tool"), "{}"}, Jobs: 1, Spec: oracle.Spec{Python: "/bin/false", Device: "cpu", Dir: t.TempDir()}}
	return f
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f *fixture) read(name string) string { return testenv.Read(f, f.path(name)) }

func (f *fixture) has(name string) bool {
	_, err := os.Stat(f.path(name))
	return err == nil
}

func (f *fixture) write(name, content string) {
	if err := os.WriteFile(f.path(name), []byte(content), 0o777); err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) setTool(name, prelude string) {
	f.write(name, fmt.Sprintf("#!/bin/sh\nfor file; do :; done\ndir='%s'\necho >> \"$dir/runs\"; runs=$(wc -l < \"$dir/runs\")\n%s\n%s\n", f.dir, prelude, bug))
}

func (f *fixture) runs() int { return len(f.read("runs")) }

func (f *fixture) reduce() (*job.Result, error) {
	return job.Reduce(f.Context(), f.path("in.txt"), f.cfg)
}

// finish wants a reduction that ends with the smallest result, and leaves no state.
func (f *fixture) finish() *job.Result {
	f.Helper()
	r, err := f.reduce()
	if err != nil || !r.Confirmed || r.Stopped != job.Fixpoint || f.read("in.reduced.txt") != smallest || f.has(".in.reduced.txt.state") {
		f.Fatalf("%v, %+v", err, r)
	}
	return r
}

// interrupt cancels a reduction at its second improvement, and returns the result on disk.
func (f *fixture) interrupt() string {
	f.Helper()
	ctx, cancel := context.WithCancel(f.Context())
	defer cancel()
	cfg, improvements := f.cfg, 0
	cfg.Progress.Improved = func(string, job.Size, int) {
		if improvements++; improvements == 2 {
			cancel()
		}
	}
	r, err := job.Reduce(ctx, f.path("in.txt"), cfg)
	best := f.read("in.reduced.txt")
	if !errors.Is(err, context.Canceled) || r.Status != job.Interrupted || r.Confirmed || r.After.Bytes != len(best) || len(best) >= r.Before.Bytes {
		f.Fatalf("%v, %+v", err, r)
	}
	return best
}

func TestReduceReportsItsProgress(t *testing.T) {
	f := newFixture(t, "")
	var sizes []job.Size
	var said []string
	f.cfg.Progress = job.Progress{
		Improved: func(_ string, best job.Size, _ int) { sizes = append(sizes, best) },
		Say:      func(format string, args ...any) { said = append(said, fmt.Sprintf(format, args...)) },
	}
	r := f.finish()
	if len(sizes) != len(r.History) || sizes[len(sizes)-1] != r.After || r.After != (job.Size{Ops: 2, Bytes: len(smallest)}) {
		t.Errorf("told of %v for %+v", sizes, r)
	}
	if !slices.Contains(said, "signature: INTERNAL: cannot fuse") || r.OracleCalls != f.runs() || r.Output != f.path("in.reduced.txt") {
		t.Errorf("said %q, ran %d times, and returned %+v", said, f.runs(), r)
	}
}

func TestErrorsCanBeToldApart(t *testing.T) {
	for name, test := range map[string]struct {
		spoil  func(*fixture)
		target any
		status string
	}{
		"no input":    {func(f *fixture) { os.Remove(f.path("in.txt")) }, new(*input.Error), job.Failed},
		"no tool":     {func(f *fixture) { os.Remove(f.path("tool")) }, new(*oracle.SetupError), job.Failed},
		"no command":  {func(f *fixture) { f.cfg.Command = nil }, new(job.UsageError), job.Failed},
		"same output": {func(f *fixture) { f.cfg.Output = f.path("in.txt") }, new(job.UsageError), job.Failed},
		"no failure":  {func(f *fixture) { f.write("in.txt", "hay\n") }, new(*oracle.NotReproduced), job.NotReproduced},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, "")
			test.spoil(f)
			r, err := f.reduce()
			if !errors.As(err, test.target) || r.Status != test.status || r.Error != err.Error() || r.Output != "" || f.has(".in.reduced.txt.state") {
				t.Errorf("%v, %+v", err, r)
			}
		})
	}
}

func TestCancelledReductionResumes(t *testing.T) {
	whole := newFixture(t, "").finish()
	f := newFixture(t, "")
	f.interrupt()
	if resumed := f.finish(); resumed.OracleCalls >= whole.OracleCalls {
		t.Errorf("resuming took %d calls, and starting afresh %d", resumed.OracleCalls, whole.OracleCalls)
	}
}

func TestOutageWhileConfirmingKeepsTheResult(t *testing.T) {
	f := newFixture(t, `[ ! -e "$dir/broken" ] || exec "$dir/absent"`)
	f.cfg.Oracle.OutagePatience = time.Millisecond
	f.cfg.Progress.Stage = func(stage job.Stage) {
		if stage == job.StageConfirm {
			f.write("broken", "")
		}
	}
	r, err := f.reduce()
	if !errors.As(err, new(*oracle.OutageError)) || r.Confirmed || r.Stopped != job.Failed || f.read("in.reduced.txt") != smallest {
		t.Fatalf("%v, %+v", err, r)
	}
	f.cfg.Progress.Stage = nil
	os.Remove(f.path("broken"))
	f.finish()
}

func TestToolThatIsKilledEveryOtherRun(t *testing.T) {
	newFixture(t, `[ "$runs" -lt 3 ] || [ $((runs % 2)) = 0 ] || kill -KILL $$`).finish()
}

// A broken tool may print nothing that marks it as broken. That shows only on confirming.
func TestToolThatStopsFailingLosesNothing(t *testing.T) {
	f := newFixture(t, `[ "$runs" -lt 12 ] || [ -e "$dir/mended" ] || { echo 'error: no licence' >&2; exit 1; }`)
	r, err := f.reduce()
	if err == nil || !strings.Contains(err.Error(), "no licence") || r.Stopped != job.Failed || r.Confirmed {
		t.Fatalf("%v, %+v", err, r)
	}
	if best := f.read("in.reduced.txt"); len(best) != r.After.Bytes || len(best) >= r.Before.Bytes {
		t.Errorf("%+v left\n%s", r, best)
	}
	f.write("mended", "")
	f.finish()
}

func TestCommandIsReducedAndBlamed(t *testing.T) {
	for _, keep := range []bool{false, true} {
		f := newFixture(t, "")
		f.setTool("fake-opt", `case "$*" in *--fuse*) ;; *) exit 0; esac`)
		f.cfg.Command, f.cfg.KeepCommand = []string{f.path("fake-opt"), "--inline", "--fuse", "--cse", "{}"}, keep
		r := f.finish()
		if r.Pass != "fuse" || r.CommandReduced == keep || strings.Contains(r.Command, "--cse") != keep || !strings.Contains(r.Command, "--fuse") {
			t.Errorf("KeepCommand=%v: %+v", keep, r)
		}
	}
}

func TestCheck(t *testing.T) {
	f := newFixture(t, `! grep -q cosh "$file" || { echo 'INTERNAL: no cosh' >&2; exit 1; }`)
	read := func(name, content string) *input.Input {
		f.write(name, content)
		in, err := input.Read(f.path(name), "")
		if err != nil {
			t.Fatal(err)
		}
		return in
	}
	original, same, other := read("a.txt", "hay\n"+smallest), read("b.txt", smallest), read("c.txt", "cosh\n")
	if r, err := job.Check(t.Context(), other, f.cfg); err != nil || r.Status != job.Reproduced || r.Signature != "INTERNAL: no cosh" || f.has("c.reduced.txt") {
		t.Errorf("%v, %+v", err, r)
	}
	if _, err := job.CheckLike(t.Context(), same, original, f.cfg); err != nil {
		t.Error(err)
	}
	if _, err := job.CheckLike(t.Context(), other, original, f.cfg); !errors.As(err, new(*oracle.NotReproduced)) {
		t.Errorf("another bug gave %v", err)
	}
}

func TestKindOfBugIsPartOfTheSavedStatesIdentity(t *testing.T) {
	seen := map[string]bool{}
	for _, spec := range []oracle.Spec{
		{}, {NaN: true}, {SlowerThan: time.Second}, {SlowerThan: time.Minute}, {SlowerBy: 2},
		{Baseline: []string{"old/python"}}, {Baseline: []string{"older/python"}},
	} {
		key := job.Config{Spec: spec}.CommandKey()
		if seen[key] {
			t.Errorf("%+v has the key of an earlier spec", spec)
		}
		seen[key] = true
	}
}
