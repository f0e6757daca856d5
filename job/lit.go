package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/formats"
	"opreduce/internal/lit"
	"opreduce/internal/printable"
	"opreduce/internal/shell"
	"opreduce/oracle"
)

// followRunLines gives a lit test, for which the user has not said how to run it, the first of its own commands that fails.
func (j *job) followRunLines(ctx context.Context) error {
	if !j.mayFollowRunLines() {
		return nil
	}
	steps := lit.Steps(j.input.Text, filepath.Dir(j.Spec.File))
	if steps == nil {
		return nil
	}
	// A failure that the test asks for is the last resort.
	rank := map[bool]int{false: 0, true: 1}
	slices.SortStableFunc(steps, func(a, b lit.Step) int { return rank[a.MeantToFail] - rank[b.MeantToFail] })
	var obstacle, otherFailure error
	for _, step := range steps {
		if step.MeantToFail && obstacle != nil { // the failure may be in the step that could not be run
			break
		}
		var setup *oracle.SetupError
		var missed *oracle.NotReproduced
		switch err := j.tryStep(ctx, step); {
		case err == nil:
			j.Spec = j.specOf(step)
			j.Progress.Say("using the RUN line at line %d: %s", step.Line, j.spelled(step))
			if step.MeantToFail {
				j.Progress.Say("warning: the test expects that command to fail, and no other of its commands does")
			}
			return nil
		case errors.As(err, &setup):
			obstacle = cmp.Or(obstacle, j.cannotRun(step, setup))
		case !errors.As(err, &missed):
			return err
		case missed.Hung || missed.Got != "" && !missed.Unmet:
			otherFailure = cmp.Or(otherFailure, err)
		}
	}
	return cmp.Or[error](obstacle, otherFailure, &oracle.NotReproduced{Reason: "the input does not fail: the compilers in its RUN lines ran without an error\n" +
		"FileCheck was not run, since any smaller program fails it too. If the bug is in what a compiler prints, pass --match REGEX." + j.builtInAdvice()})
}

// mayFollowRunLines is false under the flags that only a built-in oracle has. A triage
// must run a repro as it ran its file, and a repro has no RUN line.
func (j *job) mayFollowRunLines() bool {
	s := j.Spec
	return (j.input.Format == formats.MLIR || j.input.Format == formats.HLO) && !j.Oracle.Batch &&
		s.Kind == "" && s.Args == nil && s.Target == "" && !s.Compare && s.Device == "auto" && !s.NaN && !s.IsSlow() && s.Baseline == nil
}

func (j *job) specOf(step lit.Step) oracle.Spec {
	spec := j.Spec
	spec.Kind, spec.Args, spec.Require = oracle.Command, step.Args, slices.Concat(spec.Require, step.Before)
	return spec
}

var missingDiagnostic = regexp.MustCompile(`expected (?:error|warning|remark|note) .* was not produced`)

// tryStep returns nil if a step shows a failure that can be reduced.
func (j *job) tryStep(ctx context.Context, step lit.Step) error {
	if step.Refusal != "" {
		return &oracle.SetupError{Problem: printable.Text(step.Refusal), Advice: "If you trust the command, give it yourself"}
	}
	trial := oracle.New(j.Pool, j.specOf(step), j.original(), oracle.Options{
		Once: true, Match: j.Oracle.Match, Expect: j.Oracle.Expect, Deadline: j.Oracle.Deadline, OutagePatience: j.Oracle.OutagePatience,
	})
	err := trial.Observe(ctx)
	j.otherCalls += trial.Calls()
	if err == nil && j.output != nil && j.Keep == nil && missingDiagnostic.MatchString(trial.Failure().Signature) {
		return UsageError(fmt.Sprintf("the test fails because a diagnostic is missing, as it would be from an empty program:\n  %s\n"+
			"name the op that should give it with --keep REGEX", trial.Failure().Signature))
	}
	return err
}

// cannotRun says what the user can do about a step that was not run.
func (j *job) cannotRun(step lit.Step, cause *oracle.SetupError) error {
	advice := cause.Advice + ":\n  opreduce " + shell.Quote(shell.Path(j.input.Path))
	for _, command := range step.Before {
		advice += " --require " + printable.Text(shell.Quote(command))
	}
	return &oracle.SetupError{
		Problem: fmt.Sprintf("%s is a lit test, and the RUN line at line %d cannot be run: %s", j.input.Path, step.Line, cause.Problem),
		Advice:  advice + " -- " + j.spelled(step) + j.builtInAdvice(), Missing: cause.Missing,
	}
}

func (j *job) builtInAdvice() string {
	if kinds := j.Spec.Suitable(j.input.Text); kinds != nil {
		return fmt.Sprintf("\nTo leave the RUN lines aside and compile the file, pass --oracle %s.", kinds[0])
	}
	return ""
}

// spelled returns a step's command as the user would type it.
func (j *job) spelled(step lit.Step) string {
	line := shell.Join(step.Args...)
	if j.input.Path != "-" {
		line = strings.ReplaceAll(line, shell.Quote("{}"), shell.Quote(shell.Path(j.input.Path)))
	}
	return printable.Text(line)
}
