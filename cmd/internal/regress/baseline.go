package regress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"opreduce/cmd/internal/report"
	"opreduce/internal/tools"
	"opreduce/oracle"
)

// longestExpectation bounds the baseline's results in a test, in bytes.
const longestExpectation = 64 << 10

// needsBaselineResults reports whether only the baseline knows the right results. A test must then hold them.
func (w writer) needsBaselineResults() bool {
	return w.Details.Failure.Clues.AgainstBaseline && (w.Signature == oracle.WrongResult || w.isNaN() && !w.printsNaN() && !w.Details.Evidence.FiniteReference)
}

// printedOnBaseline returns what a program prints there, in the place of the result.
func (w writer) printedOnBaseline(ctx context.Context, program string) (printed string, err error) {
	if printed = w.Details.Evidence.BaselineOutput; w.Details.Spec.BaselinePython() != "" {
		printed, err = w.replayOnBaseline(ctx, program)
	}
	if len(printed) > longestExpectation {
		return "", errors.New("no test was written, since the baseline's results are too large to put in one; reduce the input first")
	}
	return printed, err
}

func (w writer) replayOnBaseline(ctx context.Context, program string) (string, error) {
	dir, err := os.MkdirTemp("", "opreduce-baseline-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	name := report.ReproName(w.Details.Spec.Name, w.Format)
	data := filepath.Join(dir, oracle.DataDir(name))
	err = errors.Join(os.Mkdir(data, 0o777), os.WriteFile(filepath.Join(dir, name), []byte(program), 0o666))
	for file, content := range w.Details.Candidate.Files {
		err = errors.Join(err, os.WriteFile(filepath.Join(data, file), content, 0o666))
	}
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, "sh", "-ec", w.Details.ReplayOnBaseline(name))
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	w.OracleCalls++
	printed, err := tools.Output(cmd)
	if err != nil {
		return "", cmp.Or(context.Cause(ctx), fmt.Errorf("no test was written, since the baseline did not give its results: %w", err))
	}
	return printed, nil
}
