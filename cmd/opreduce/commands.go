package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"opreduce/cmd/internal/files"
	"opreduce/cmd/internal/input"
	"opreduce/cmd/internal/job"
	"opreduce/cmd/internal/report"
	"opreduce/cmd/internal/triage"
	"opreduce/formats"
	"opreduce/oracle"
)

// An invocation is one run of the command.
type invocation struct {
	operands, command []string
	console           *console
	json              bool
	// outcome is what --json prints.
	outcome interface{ Fail(error) }
}

func (inv *invocation) printJSON(err error) error {
	if !inv.json {
		return nil
	}
	if inv.outcome == nil {
		inv.outcome = &job.Result{History: []job.Improvement{}}
	}
	if !errors.Is(err, errNewBugs) {
		inv.outcome.Fail(err)
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return stdoutError(encoder.Encode(inv.outcome))
}

func stdoutError(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write to standard output: %w", err)
	}
	return nil
}

// readInput reads the one FILE. Standard input may never end, so a signal must get through.
func (inv *invocation) readInput(ctx context.Context, format formats.Format) (*input.Input, error) {
	switch {
	case len(inv.operands) == 0:
		return nil, job.UsageError("no input file; usage: opreduce [flags] FILE [-- COMMAND ...] (see --help)")
	case len(inv.operands) > 1:
		return nil, job.UsageError(fmt.Sprintf("one input file is wanted, not %q and %q; a command goes after --, and many files go to `opreduce triage`",
			inv.operands[0], inv.operands[1]))
	}
	var in *input.Input
	done := make(chan error, 1)
	go func() {
		var err error
		in, err = input.Read(inv.operands[0], format)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case err := <-done:
		return in, err
	}
}

func (inv *invocation) reduce(c *cli.Context) error {
	s, err := inv.settings(c)
	if err != nil {
		return err
	}
	in, err := inv.readInput(c.Context, s.format)
	if err != nil {
		return err
	}
	if s.job.Output == "" {
		s.job.Output = job.DefaultOutput(in, inv.console.Say)
	}
	reportPath := c.String("report")
	toStdout := files.IsStdout(s.job.Output)
	if toStdout && inv.json {
		return job.UsageError("--json and the result would both go to standard output; give the result a file with -o")
	}
	if err := checkReportPath(reportPath, in.Path, s.job.Output, toStdout || inv.json); err != nil {
		return err
	}
	pool, err := oracle.NewPool(c.Context, s.pool)
	if err != nil {
		return err
	}
	defer pool.Close()
	if os.Getenv("GOMEMLIMIT") == "" && len(in.Text) > 1<<20 && !s.job.Spec.Compare {
		// By default the heap grows to twice what is live. The limit is soft.
		debug.SetMemoryLimit(int64(len(in.Text)*5/2+200<<20) * int64(max(pool.Jobs()/4, 1)))
	}
	result, err := job.Reduce(c.Context, pool, in, s.job)
	inv.outcome = result
	if result.Output == "" {
		return err
	}
	if c.Bool("diff") {
		out := os.Stdout
		if toStdout || inv.json {
			out = os.Stderr
		}
		inv.console.clear()
		_, printErr := out.WriteString(report.Diff(in.Text, result.Details.Candidate.Text.String(), wantsColour(out)))
		err = cmp.Or(err, stdoutError(printErr))
	}
	if reportPath != "" && result.Confirmed {
		err = errors.Join(err, writeReport(reportPath, report.Markdown(result)))
	}
	inv.console.summarize(result, !toStdout && !c.Bool("diff"))
	return err
}

func (inv *invocation) check(c *cli.Context) error {
	s, err := inv.settings(c)
	if err != nil {
		return err
	}
	in, err := inv.readInput(c.Context, s.format)
	if err != nil {
		return err
	}
	pool, err := oracle.NewPool(c.Context, s.pool)
	if err != nil {
		return err
	}
	defer pool.Close()
	var result *job.Result
	if c.IsSet("like") {
		original, readErr := input.Read(c.String("like"), s.format)
		if readErr != nil {
			return readErr
		}
		result, err = job.Like(c.Context, pool, original, in, s.job)
	} else {
		result, err = job.Check(c.Context, pool, in, s.job)
	}
	if inv.outcome = result; err != nil {
		return err
	}
	inv.console.print(result.Details.Failure.Log)
	if inv.json {
		result.Before = job.Measure(in, s.job.Spec.Python)
		result.After = result.Before
		return nil
	}
	_, err = fmt.Println(result.Signature)
	return stdoutError(err)
}

func (inv *invocation) triage(c *cli.Context) error {
	inv.outcome = triage.NewIndex()
	s, err := inv.settings(c)
	if err != nil {
		return err
	}
	if len(inv.operands) == 0 {
		return job.UsageError("no files; usage: opreduce triage [flags] PATH... [-- COMMAND ...]")
	}
	pool, err := oracle.NewPool(c.Context, s.pool)
	if err != nil {
		return err
	}
	defer pool.Close()
	s.job.Output = cmp.Or(s.job.Output, "triage")
	index, err := triage.Run(c.Context, pool, triage.Config{Job: s.job, Paths: inv.operands, Format: s.format, Progress: inv.console.phase})
	if index == nil {
		return err
	}
	inv.outcome = index
	inv.console.summarizeTriage(index, s.job.Output)
	if err == nil && c.Bool("fail-on-new") && (index.New() > 0 || index.Unfiled()) {
		return errNewBugs
	}
	return err
}
