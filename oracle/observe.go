package oracle

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/pool"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// Observe runs the original and learns its signature. It returns a *NotReproduced
// or a *SetupError if there is no bug to reduce.
func (o *Oracle) Observe(ctx context.Context) error {
	if err := o.configure(ctx); err != nil {
		return err
	}
	ctx = remembering(ctx, ofOriginal)
	if !o.opts.Batch && !o.isSlow() {
		limit := o.base.TimeLimit
		defer time.AfterFunc(15*time.Second, func() {
			o.opts.Say("the first run is still going; it gets %s (for a hang, pass --timeout)", limit)
		}).Stop()
	}
	err := o.observeInEveryWay(ctx)
	if o.opts.Batch && o.first != nil && (!o.base.OnGPU() || o.first.Report.Device == "cpu") {
		o.pool.Size(pool.Needs{Memory: o.first.PeakMemory})
	}
	if err != nil {
		return err
	}
	if o.first.TimedOut() && o.first.Report.Phase == run.Running {
		o.opts.Say("it compiles, and hangs while it runs on made-up arguments")
	}
	o.pace.in, o.pace.excess = o.slowness().Slowest(o.first)
	o.observed = true
	o.learnImports()
	if err := o.observeComparison(ctx); err != nil {
		return err
	}
	return o.observeOwnCheck(ctx)
}

// observeInEveryWay gives an original that does not fail at once the other chances that it has.
func (o *Oracle) observeInEveryWay(ctx context.Context) error {
	err := o.observeOnce(ctx)
	var missed *NotReproduced
	passed := func() bool { return errors.As(err, &missed) && !missed.Hung }
	mayLackFile := errors.As(err, new(*SetupError)) && o.first != nil && o.first.Elapsed > 0
	ranWell := o.isSlow() && o.first != nil && o.first.Succeeded()
	if o.runsUserCode() && (passed() && !o.opts.Batch && !o.opts.NamedFilesOnly && !ranWell || mayLackFile) {
		err = o.observeWithAllFiles(ctx, err)
	}
	if o.isSlow() || o.first != nil && o.first.Reference != nil {
		return err // a second chance could only find a bug at the edge of the threshold, or a flaky baseline
	}
	if passed() && o.traits().Reference == backend.ReferenceOff {
		// Without a reference, older versions of a tool may neither print an error nor exit with a failure.
		o.base.Reference = backend.ReferenceOn
		if o.observeOnce(ctx) == nil && o.wanted.Text != signature.WrongResult {
			return nil
		}
		o.base.Reference = backend.ReferenceAsGiven
	}
	if passed() && !o.opts.Once {
		err = o.observeFlaky(ctx, missed)
	}
	return err
}

func (o *Oracle) observeOnce(ctx context.Context) error {
	plan := o.base
	awaitEmpty := o.runEmptyAlongside(ctx)
	plan.Alone = !o.opts.Batch && awaitEmpty == nil
	out, err := o.examine(ctx, plan)
	if o.empty = nil; awaitEmpty != nil {
		o.empty = awaitEmpty()
	}
	if err == nil && out.Exceeded == "" && o.seeAny(plan, out).Starved() {
		out, err = o.examine(ctx, plan) // a neighbour may have taken the memory just then
	}
	if err != nil {
		return err
	}
	if again, err := o.allowForStartUp(ctx, out); err != nil {
		return err
	} else if o.first = out; again {
		return o.observeOnce(ctx)
	}
	o.wanted = o.see(out)
	if err := cmp.Or(o.setupFailure(out), o.checkReference(out)); err != nil {
		return err
	}
	err = o.checkWanted(out)
	if !o.base.Symbolize && strings.Contains(out.Stderr, "Stack dump without symbol names") && (err != nil || o.wanted.Weak) {
		// The symbolizer knows more names, but doubles the time of a crash.
		o.base.Symbolize = true
		if err = o.observeOnce(ctx); o.wanted.Weak {
			o.base.Symbolize = false
		}
	}
	return err
}

// observeWithAllFiles tries again with a copy of the user's folder, in case the
// command reads a file that it does not name.
func (o *Oracle) observeWithAllFiles(ctx context.Context, before error) error {
	named := o.base.Reads
	o.base.Reads = maps.Clone(named)
	o.base.Reads.AddFolder(o.base.Dir, "")
	if o.base.Format == "python" {
		o.base.Reads.AddFolder(filepath.Dir(o.base.File), "")
	}
	if len(o.base.Reads) == len(named) {
		return before
	}
	err := o.observeOnce(ctx)
	if o.readsAllFiles = err == nil; err != nil {
		o.base.Reads = named
	} else if !o.opts.Once {
		err = o.suspectFlaky(ctx) // or was it chance?
	}
	return err
}

var failedAssertion = regexp.MustCompile(`AssertionError|\bassert_\w+|[aA]llClose|allclose`)

// observeComparison settles whether the bug is a wrong result.
func (o *Oracle) observeComparison(ctx context.Context) error {
	if o.opts.Match != nil || o.traits().Decides || o.isSlow() {
		return nil
	}
	if o.base.Compare && o.wanted.Text != signature.WrongResult && o.wanted.Text != NotFinite {
		o.opts.Say("it fails before any results can be compared, so that failure is the bug")
		o.base.Compare, o.base.NaN, o.base.AgainstBaseline = false, false, false
	}
	if !o.traits().RunsScript || o.base.Compare || o.wanted.Signal != "" || o.first.Report.LibraryRaised ||
		!failedAssertion.MatchString(o.wanted.Excerpt) {
		return nil
	}
	plan := o.base
	plan.Compare, plan.Warm = true, !o.opts.Cold
	out, err := o.examine(ctx, plan)
	if err == nil && out.Report.Mismatch != nil && o.failureOnBaseline(out) == "" {
		o.opts.Say("the script fails an assertion, and its compiled and eager results differ: comparing those")
		out.Elapsed = max(out.Elapsed, o.first.Elapsed)
		o.base.Compare, o.first = true, out
		o.wanted = o.see(out)
		o.base.Warm = plan.Warm // this run has shown that it keeps the bug
	}
	return err
}

// learnImports has warm parents load what the first run did.
func (o *Oracle) learnImports() {
	for _, module := range o.first.Report.Imports {
		if !slices.Contains(o.base.Imports, module) {
			o.base.Imports = append(slices.Clone(o.base.Imports), module)
		}
	}
	if !o.opts.Batch && !o.opts.Cold { // in a batch, many inputs share a parent
		o.base.Libraries, o.base.AllImports = o.first.Report.Libraries, o.first.Report.Libraries != nil
	}
}
