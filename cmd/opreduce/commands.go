package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"opreduce/cmd/internal/report"
	"opreduce/cmd/internal/triage"
	"opreduce/input"
	"opreduce/internal/files"
	"opreduce/job"
	"opreduce/oracle"
)

func (inv *invocation) reduce(c *cli.Context) error {
	s, in, err := inv.settingsAndInput(c)
	if err != nil {
		return err
	}
	output := cmp.Or(s.job.Output, job.DefaultOutput(in))
	toStdout := files.IsStdout(output)
	if toStdout && inv.json {
		return job.UsageError("--json and the result would both go to standard output; give the result a file with -o")
	}
	h, err := newHandover(c, in, output, toStdout || inv.json)
	if err != nil {
		return err
	}
	bisection, err := inv.bisectConfig(c, s, in)
	if err != nil && wantsBisect(c) {
		return err
	}
	pool, err := oracle.NewPool(c.Context, s.pool)
	if err != nil {
		return err
	}
	defer pool.Close()
	s.job.Pool = pool
	if !s.job.Spec.Compare && !s.job.Spec.NaN { // a comparison records values, whose size is not known here
		limitHeap(len(in.Text), pool.Jobs())
	}
	result, err := job.ReduceInput(c.Context, in, s.job)
	inv.outcome = result
	result.OracleCalls += inv.dumpCalls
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
	if wantsBisect(c) && err == nil {
		err = inv.bisectResult(c.Context, in, result, bisection)
	}
	if result.Confirmed {
		err = errors.Join(err, h.write(c.Context, result, s.job))
	}
	inv.console.summarize(result, !toStdout && !c.Bool("diff"))
	return err
}

// limitHeap sets a soft limit for a large input. By default the heap grows to twice what is live.
func limitHeap(inputBytes, jobs int) {
	if os.Getenv("GOMEMLIMIT") == "" && inputBytes > 1<<20 {
		debug.SetMemoryLimit(int64(inputBytes*5/2+200<<20) * int64(max(jobs/4, 1)))
	}
}

func (inv *invocation) check(c *cli.Context) error {
	s, in, err := inv.settingsAndInput(c)
	if err != nil {
		return err
	}
	h, err := newHandover(c, in, "", true)
	if err != nil {
		return err
	}
	pool, err := oracle.NewPool(c.Context, s.pool)
	if err != nil {
		return err
	}
	defer pool.Close()
	s.job.Pool = pool
	var result *job.Result
	if c.IsSet("like") {
		original, readErr := input.ReadWith(c.String("like"), s.format, s.job.Spec.Python)
		if readErr != nil {
			return readErr
		}
		result, err = job.CheckLike(c.Context, in, original, s.job)
	} else {
		result, err = job.Check(c.Context, in, s.job)
	}
	result.OracleCalls += inv.dumpCalls
	if inv.outcome = result; err != nil {
		return err
	}
	inv.console.print(result.Details.Failure.Log)
	inv.console.explainSignature(result.Details.Failure)
	if result.Target != "" {
		inv.console.Say("it was compiled for %s, and nothing ran", result.Details.Failure.TargetModel)
	}
	if err := h.write(c.Context, result, s.job); err != nil {
		return err
	}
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
	index, err := triage.Run(c.Context, pool, triage.Config{Job: s.job, Paths: inv.operands, Format: s.format, Version: version(), Progress: inv.console.triageProgress})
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
