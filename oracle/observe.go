package oracle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/signature"
)

// Observe runs the original and learns its signature. It returns a *NotReproduced
// or a *SetupError if there is no bug to reduce.
func (o *Oracle) Observe(ctx context.Context) error {
	if !o.opts.Batch {
		defer time.AfterFunc(15*time.Second, func() {
			o.opts.Say("the first run is still going; it gets %s (for a hang, pass --timeout)", o.base.Timeout)
		}).Stop()
	}
	err := o.observeOnce(ctx)
	var missed *NotReproduced
	var setup *SetupError
	if o.runsUserCode() && (errors.As(err, &missed) && !missed.Hung && !o.opts.Batch || errors.As(err, &setup) && o.first != nil && o.first.Setup == nil) {
		err = o.observeWithAllFiles(ctx, err)
	}
	if errors.As(err, &missed) && !missed.Hung && o.base.Spec.Kind == RunHLOModule && !o.base.Spec.Compare {
		// Without a reference, older versions neither print an error nor count it.
		o.base.Reference = "on"
		if o.observeOnce(ctx) == nil && o.wanted.Text != signature.WrongResult {
			return nil
		}
		o.base.Reference = ""
	}
	if errors.As(err, &missed) && !missed.Hung && !o.opts.Once {
		err = o.observeFlaky(ctx, missed)
	}
	if o.opts.Batch && o.first != nil && (!o.onGPU() || o.first.note("device") == "cpu") {
		o.pool.size(request{}, o.first.PeakMemory, 0)
	}
	if err != nil {
		return err
	}
	if o.first.Exceeded == proc.TimeLimit && o.first.note("stage") == "run" {
		o.opts.Say("it compiles, and hangs while it runs on made-up arguments")
	}
	return o.observeComparison(ctx)
}

func (o *Oracle) observeOnce(ctx context.Context) error {
	req := o.request(o.original)
	awaitEmpty := o.runEmptyAlongside(ctx)
	req.Alone = !o.opts.Batch && awaitEmpty == nil
	obs, err := o.run(ctx, req)
	if o.empty = nil; awaitEmpty != nil {
		o.empty = awaitEmpty()
	}
	if err != nil {
		return err
	}
	if again, err := o.allowForStartUp(ctx, obs); err != nil {
		return err
	} else if o.first = obs; again {
		return o.observeOnce(ctx)
	}
	o.wanted = o.signatureOf(obs)
	if err := o.harnessLimit(obs); err != nil {
		return err
	}
	err = o.checkWanted(obs)
	if !o.base.Symbolize && strings.Contains(obs.Stderr, "Stack dump without symbol names") && (err != nil || o.wanted.Weak) {
		// The symbolizer knows more names, but doubles the time of a crash.
		o.base.Symbolize = true
		if err = o.observeOnce(ctx); o.wanted.Weak {
			o.base.Symbolize = false
		}
	}
	return err
}

// harnessLimit returns the reason why the first run says nothing about the bug.
func (o *Oracle) harnessLimit(obs *observation) error {
	spec := o.base.Spec
	switch {
	case obs.Setup != nil:
		return obs.Setup
	case obs.note("harness") != "":
		problem, advice, _ := strings.Cut(obs.note("harness"), "; ")
		return setupError(problem, advice)
	case obs.Exceeded == proc.DiskLimit:
		return setupError("the first run filled its scratch folder", "raise --disk-limit, or point TMPDIR at a larger disk")
	case obs.note("device") == "cpu" && (spec.Device == "cuda" || spec.Device == "rocm"):
		return setupError("--device "+spec.Device+", but it ran on the CPU", "install the framework's GPU build, or use --device cpu")
	case obs.note("refused") != "" && strings.Contains(o.wanted.Text, "PermissionError"):
		return setupError("the script writes to "+obs.note("refused"), "candidates may write only in their own folder; use a relative path")
	case obs.Status == 126 || obs.Status == 127:
		return missingTool("the command could not start a program\n"+signatureOf(spec, obs).Excerpt, "check its path and permissions")
	}
	if advice := o.wanted.Advice(); advice != "" && o.opts.Expect == "" && o.opts.Match == nil && spec.Kind != Test && obs.Unmet == "" {
		return setupError("this is a failure of the set-up, not a bug:\n"+indent(cmp.Or(o.wanted.Excerpt, o.wanted.Text)),
			advice+" (if it is the bug, name it with --match or --expect)")
	}
	return nil
}

func indent(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

// checkWanted returns a *NotReproduced unless the first run failed as it should.
func (o *Oracle) checkWanted(obs *observation) error {
	spec := o.base.Spec
	actual := signatureOf(spec, obs)
	missed := &NotReproduced{Got: actual.String()}
	outcome := "it ran without an error"
	if actual.Text != "" {
		outcome = "it failed with: " + actual.String()
	}
	if device := describeDevice(spec, obs); device != "" && !spec.isUserCommand() {
		outcome = strings.Replace(outcome, "it ran", "it ran on the "+device, 1)
		outcome = strings.Replace(outcome, "it failed", "it ran on the "+device+" and failed", 1)
	}
	switch {
	case obs.Exceeded == proc.TimeLimit && spec.Timeout == 0:
		missed.Hung, missed.Reason = true, fmt.Sprintf("the first run did not end in %s; if that hang is the bug, pass --timeout", o.base.Timeout)
	case obs.Unmet != "":
		missed.Unmet, missed.Reason = true, fmt.Sprintf("--require `%s` must succeed on the input, and does not:\n%s", obs.Unmet, indent(actual.Excerpt))
	case o.opts.Expect != "":
		expected := signature.Of(signature.Run{Stderr: o.opts.Expect, Saved: true, File: spec.base(), Python: spec.Format == "python"})
		if expected.Text == "" {
			return setupError("no error was found in the log given to --expect", "give the tool's whole output, or use --match REGEX")
		}
		if expected.SameText(actual) {
			return nil
		}
		missed.Reason = fmt.Sprintf("the input does not fail as in the log\n  expected: %s\n  but %s", expected, outcome)
	case o.wanted.Text != "":
		return nil
	case spec.Kind == Test:
		missed.Got, missed.Reason = "", "the test does not find the input interesting: it "+obs.ending()+
			"\nA test exits 0 for an interesting file; pass --invert if yours does the opposite."
	case o.opts.Match != nil:
		missed.Reason = fmt.Sprintf("nothing in the output matches --match; %s", outcome)
	default:
		missed.Reason = "the input does not fail: " + outcome + "\n" + spec.otherWays()
	}
	return missed
}

func (s Spec) otherWays() string {
	switch {
	case s.Compare:
		return "The results agree. Try tighter --rtol and --atol, or the device on which they differ."
	case s.Kind == Command:
		return "If the bug is in what it prints, pass --match REGEX."
	}
	return "Give the command that fails after --, run it where the GPU is, or pass --compare for a wrong result."
}

// observeWithAllFiles tries again with a copy of the user's folder, in case the
// command reads a file that it does not name.
func (o *Oracle) observeWithAllFiles(ctx context.Context, before error) error {
	named := o.base.Reads
	o.base.Reads = maps.Clone(named)
	o.base.Reads.AddFolder(o.base.Spec.Dir, "")
	if o.base.Spec.Format == "python" {
		o.base.Reads.AddFolder(filepath.Dir(o.base.Spec.File), "")
	}
	if len(o.base.Reads) == len(named) {
		return before
	}
	err := o.observeOnce(ctx)
	if err != nil {
		o.base.Reads = named
	} else if !o.opts.Once {
		err = o.suspectFlaky(ctx) // or was it chance?
	}
	return err
}

var failedAssertion = regexp.MustCompile(`AssertionError|\bassert_\w+|[aA]llClose|allclose`)

// observeComparison settles whether the bug is a wrong result.
func (o *Oracle) observeComparison(ctx context.Context) error {
	spec := &o.base.Spec
	if spec.Compare && o.wanted.Text != signature.WrongResult && spec.Kind != Test && o.opts.Match == nil {
		o.opts.Say("it fails before any results can be compared, so that failure is the bug")
		spec.Compare = false
	}
	if spec.Kind != Python || spec.Compare || o.opts.Match != nil || o.wanted.Signal != "" || !failedAssertion.MatchString(o.wanted.Excerpt) {
		return nil
	}
	req := o.request(o.original)
	req.Spec.Compare, req.Warm = true, !o.opts.Cold
	obs, err := o.run(ctx, req)
	if err == nil && obs.note("mismatch") != "" {
		o.opts.Say("the script fails an assertion, and its compiled and eager results differ: comparing those")
		obs.Elapsed = max(obs.Elapsed, o.first.Elapsed)
		spec.Compare, o.first = true, obs
		o.wanted = o.signatureOf(obs)
	}
	return err
}
