package job

import (
	"context"
	"errors"
	"path/filepath"

	"opreduce/formats"
	"opreduce/input"
	"opreduce/oracle"
)

// observe learns the failure that the reduction is to keep, and tells the user of it.
func (j *job) observe(ctx context.Context) (err error) {
	if j.SaveOthers != "" {
		if j.Oracle.Other, err = j.saveOthers(); err != nil {
			return err
		}
	}
	if j.TimeLimit > 0 {
		j.Oracle.Deadline = j.deadline()
	}
	if err := j.runInput(ctx); err != nil {
		return err
	}
	failure := j.oracle.Failure()
	if j.wantedSignature != "" && j.wantedSignature != failure.Signature {
		return &oracle.NotReproduced{Got: failure.Signature}
	}
	if failure.Target != "" {
		j.Progress.Say("compiling for %s; nothing runs", failure.TargetModel)
	}
	j.Progress.Say("signature: %s", failure.Signature)
	j.Progress.Observed(failure)
	if failure.Clues.Slow {
		j.Progress.Say("%s", failure.Log)
	} else if failure.Weak && !failure.Clues.WrongResult {
		j.Progress.Say("that is a weak signature: it says so little that another bug can look the same. " +
			"Candidates must also get as far, and have the same stack trace if there is one; --match or --keep narrow it further")
	}
	if j.input.Format == formats.Text {
		j.Progress.Say("using the text reducer, which removes lines and then tokens (see --format)")
	}
	return nil
}

func (j *job) prepare(ctx context.Context) error {
	ctx, cancel := j.withinLimit(ctx, 0)
	defer cancel()
	return j.oracle.Prepare(ctx)
}

// runInput chooses the oracle, and has it run the input.
func (j *job) runInput(ctx context.Context) error {
	spec := &j.Spec
	spec.Format, spec.Name = string(j.input.Format), j.input.Name
	if spec.File = j.input.Path; spec.File == "-" {
		spec.File = j.input.Name
	}
	if !filepath.IsAbs(spec.File) {
		spec.File = filepath.Join(spec.Dir, spec.File)
	}
	for _, remark := range j.input.Remarks {
		j.Progress.Say("%s", remark)
	}
	if err := j.decode(ctx, j.input); err != nil {
		return err
	}
	if err := j.followRunLines(ctx); err != nil {
		return err
	}
	chosen := spec.Kind == ""
	if err := j.chooseOracle(); err != nil {
		return j.withSuggestion(err)
	}
	j.Oracle.Cold = j.Oracle.Cold || turnedOff("warm")
	err := j.observeOrRecall(ctx)
	if j.launchInPlace(err) {
		return j.runInput(ctx)
	}
	j.result.Oracle = j.oracle.Spec().Kind
	if err == nil || errors.As(err, new(*oracle.NotReproduced)) {
		j.result.Target = j.oracle.Failure().Target
		j.result.CompileOnly = j.result.Target != ""
	}
	switch {
	case err == nil:
		j.result.Signature = j.oracle.Failure().Signature
		if chosen {
			j.warnOfWrongOracle()
		}
	case chosen:
		err = j.withSuggestion(err)
	}
	return err
}

// decode turns a binary input into text.
func (j *job) decode(ctx context.Context, in *input.Input) (err error) {
	if in.Binary {
		spec := j.Spec
		spec.Format = string(in.Format)
		in.Text, err = j.Pool.Decode(ctx, spec, in.Text)
		if in.Binary = false; err == nil {
			j.Progress.Say("converted %s to text", in.Path)
		}
	}
	return err
}
