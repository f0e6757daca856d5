package job

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"opreduce/formats"
	"opreduce/input"
	"opreduce/internal/tools"
	"opreduce/reduce"
)

// record turns the input into a program and its passes. A format may run the input
// once more here, to record the values that it computes.
func (j *job) record(ctx context.Context) error {
	spec := j.oracle.Spec()
	in := reduce.Input{
		Text: j.input.Text, Files: j.input.Files, Keep: j.Keep, Python: spec.Python, Clues: j.oracle.Failure().Clues,
	}
	in.Rejects = j.verifier(ctx)
	if in.Clues.NotFinite {
		in.FirstNotFinite = func(c reduce.Candidate) (int, bool) {
			ctx, cancel := j.withinLimit(ctx, 0)
			defer cancel()
			output, found, _ := j.oracle.FirstNotFinite(ctx, c) // the next candidate meets the same trouble
			return output, found
		}
	}
	// A format may go on without its recording, which would silently give another result.
	var recordingErr error
	if (j.input.Format == formats.Python || spec.Traits().Records) && !j.isBareLauncher() {
		in.Probe = func(c reduce.Candidate) (map[string][]byte, error) {
			files, err := j.runRecording(ctx, c)
			recordingErr = cmp.Or(recordingErr, err)
			return files, err
		}
	}
	start, passes, err := j.load(ctx, in)
	if err == nil {
		j.loaded = append(j.loaded, start)
	}
	if err = cmp.Or(recordingErr, err); err != nil {
		return err
	}
	j.start, j.passes = start, passes
	j.result.Before, j.result.After = sizeOf(start), sizeOf(start)
	j.result.Before.Bytes = cmp.Or(j.mergedBytes, j.result.Before.Bytes)
	if j.isBareLauncher() {
		j.passes = nil
	}
	return nil
}

// runRecording returns no files at the time limit, since no search will follow then.
func (j *job) runRecording(ctx context.Context, c reduce.Candidate) (map[string][]byte, error) {
	ctx, cancel := j.withinLimit(ctx, 0)
	defer cancel()
	files, err := j.oracle.Probe(ctx, c)
	if errors.Is(err, errTimeLimit) {
		return nil, nil
	}
	return files, err
}

// load parses the input, and falls back to the text reducer.
func (j *job) load(ctx context.Context, in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	start, passes, err := formats.Load(j.input.Format, in)
	if syntax := (*formats.SyntaxError)(nil); errors.As(err, &syntax) {
		if syntax.TooDeep {
			return nil, nil, UsageError(j.input.Path + ":" + syntax.Error() + "\n--format text has no such limit")
		}
		j.Progress.Say("%s:%v; using the text reducer, which removes lines and then tokens", j.input.Path, syntax)
		j.result.Format = formats.Text
		return formats.Load(formats.Text, in)
	}
	if err != nil && ctx.Err() == nil && tools.Packages(in.Python) == nil {
		return nil, nil, UsageError(err.Error() + "\npass --python PATH, or --format text")
	}
	return start, slices.DeleteFunc(passes, func(pass reduce.Pass) bool {
		return turnedOff("hints") && strings.HasPrefix(pass.Name, "focus") ||
			turnedOff("promotion") && strings.HasPrefix(pass.Name, "promote")
	}), err
}

// Measure returns an input's size. One that does not parse is measured as text.
// python is the interpreter that parses a script.
func Measure(in *input.Input, python string) Size {
	loaded := reduce.Input{Text: in.Text, Python: python}
	p, _, err := formats.Load(in.Format, loaded)
	if err != nil {
		p, _, _ = formats.Load(formats.Text, loaded)
	}
	if closer, ok := p.(io.Closer); ok {
		defer closer.Close()
	}
	return sizeOf(p)
}
