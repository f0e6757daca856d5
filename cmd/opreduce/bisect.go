package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"opreduce/cmd/internal/bisect"
	"opreduce/cmd/internal/report"
	"opreduce/input"
	"opreduce/job"
	"opreduce/oracle"
)

// bisectConfig refuses bad settings before anything runs.
func (inv *invocation) bisectConfig(c *cli.Context, s settings, in *input.Input) (bisect.Config, error) {
	cfg := bisect.Config{
		Job: s.job, Pool: s.pool, Package: c.String("package"), From: c.String("from"), To: c.String("to"), With: c.StringSlice("with"),
		Trying: inv.console.waiting, Tried: inv.console.tried,
	}
	if err := cfg.Check(); err != nil {
		return cfg, err
	}
	return cfg, cfg.CanChoose(in)
}

// wantsBisect reports whether a reduction is to end with a bisection, which each of its flags implies.
func wantsBisect(c *cli.Context) bool {
	return c.Bool("bisect") || slices.ContainsFunc([]string{"package", "from", "to", "with"}, c.IsSet)
}

func (inv *invocation) bisect(c *cli.Context) error {
	s, in, err := inv.settingsAndInput(c)
	if err != nil {
		return err
	}
	cfg, err := inv.bisectConfig(c, s, in)
	if err != nil {
		return err
	}
	h, err := newHandover(c, in, "", true)
	if err != nil {
		return err
	}
	result, err := inv.checkOwn(c.Context, s, in)
	if err != nil {
		return err
	}
	failsHere := result.Error == ""
	err = bisect.Run(c.Context, in, result, cfg)
	result.Status, result.Stopped, result.Error, result.Seconds = job.Reproduced, "", "", inv.console.seconds()
	if inv.console.clear(); err != nil {
		return err
	}
	if !inv.json {
		_, err = fmt.Println(strings.Join(report.Releases(result.Releases), "\n"))
		err = stdoutError(err)
	}
	if !failsHere && h.isWanted() {
		return job.UsageError("--report and --emit-test describe the failure in your own environment, where it did not show; " +
			"install " + result.Package + "==" + result.LastBad + ", or pass --python")
	}
	return errors.Join(err, h.write(c.Context, result, s.job))
}

// checkOwn runs the input in the user's environment. It need not fail there, nor even run, since a release may show the bug.
func (inv *invocation) checkOwn(ctx context.Context, s settings, in *input.Input) (result *job.Result, err error) {
	if s.job.Pool, err = oracle.NewPool(ctx, s.pool); err != nil {
		return nil, err
	}
	defer s.job.Pool.Close()
	inv.console.waiting("running the input")
	result, err = job.Check(ctx, in, s.job)
	result.Before = job.Measure(in, s.job.Spec.Python)
	inv.outcome, result.After, result.OracleCalls = result, result.Before, result.OracleCalls+inv.dumpCalls
	var setup *oracle.SetupError
	switch {
	case err == nil:
		inv.console.Say("signature: %s", result.Signature)
	case errors.As(err, new(*oracle.NotReproduced)):
		reason, _, _ := strings.Cut(err.Error(), "\n")
		inv.console.Say("in your environment, %s; so the bug is the first failure that a release shows", reason)
	case errors.As(err, &setup) && (setup.Missing || strings.Contains(setup.Problem, "No module named")):
		inv.console.Say("your environment cannot run it, so the bug is the first failure that a release shows")
	default:
		return nil, err
	}
	if err != nil {
		result.Signature = ""
	}
	return result, nil
}

// bisectResult searches the releases with the result of a reduction, under its reduced command.
func (inv *invocation) bisectResult(ctx context.Context, in *input.Input, r *job.Result, cfg bisect.Config) error {
	d, reduced := r.Details, *in
	reduced.Text, reduced.Files, reduced.Launch, cfg.Job.Spec = d.Candidate.Text.String(), d.Candidate.Files, nil, d.Spec
	if d.Candidate.Command != nil {
		cfg.Job.Spec.Args = d.Candidate.Command
	}
	err := bisect.Run(ctx, &reduced, r, cfg)
	if r.Seconds = inv.console.seconds(); errors.As(err, new(*oracle.NotReproduced)) {
		inv.console.Say("%v", err) // the reduction stands all the same
		return nil
	}
	return err
}

// waiting shows a task of unknown length.
func (c *console) waiting(task string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.show(task, 0, 1)
}

// tried logs a verdict. isNews says that its detail has not been shown yet.
func (c *console) tried(name string, r job.Release, isNews bool) {
	line := fmt.Sprintf("%7.1fs  %s %-9s %s", c.seconds(), name, r.Version, r.Verdict)
	if r.Detail != "" && (isNews || c.verbose) {
		line += ": " + r.Detail
	}
	c.print(line)
}

func (c *console) seconds() float64 { return time.Since(c.started).Round(time.Millisecond).Seconds() }
