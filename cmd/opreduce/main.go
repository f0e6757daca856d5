// Command opreduce shrinks an HLO, MLIR or Python repro of a compiler bug to a few
// ops that fail in the same way. See `opreduce --help`, and docs/ in its source.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/urfave/cli/v2"

	"opreduce/input"
	"opreduce/job"
	"opreduce/oracle"
)

// The exit statuses. An interrupted run exits with 128 plus the signal's number.
const (
	exitOK = iota
	exitNotReproduced
	exitUsage
	exitUnfinished
	exitNewBugs
)

var errNewBugs = errors.New("there are new bugs")

// An interrupt is the cause with which a signal cancels the work.
type interrupt struct{ status int }

func (interrupt) Error() string { return "interrupted" }

func (interrupt) Unwrap() error { return context.Canceled }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// With a handler, writing to a closed pipe gives an error. An ignored signal would do
	// the same, but the tools would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		cancel(interrupt{status: 128 + int((<-signals).(syscall.Signal))})
		signal.Reset(syscall.SIGINT, syscall.SIGTERM) // a second one ends it at once
	}()

	inv := &invocation{console: newConsole(os.Stderr, cancel)}
	app := newApp(inv)
	arranged, err := inv.arrange(app, args)
	if err == nil {
		err = app.RunContext(ctx, append([]string{"opreduce"}, arranged...))
	}
	if printErr := inv.printJSON(err); err == nil {
		err = printErr
	}
	if err != nil {
		inv.console.fail(err)
	}
	return exitStatus(err)
}

func exitStatus(err error) int {
	var signalled interrupt
	switch {
	case err == nil:
		return exitOK
	case errors.As(err, &signalled):
		return signalled.status
	case errors.Is(err, errNewBugs):
		return exitNewBugs
	case errors.As(err, new(*oracle.NotReproduced)):
		return exitNotReproduced
	case errors.As(err, new(job.UsageError)), errors.As(err, new(*input.Error)), errors.As(err, new(*oracle.SetupError)):
		return exitUsage
	}
	return exitUnfinished
}

// commit is set by the Makefile, for builds that the go command does not stamp.
var commit string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && commit == "" {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value[:min(len(setting.Value), 12)]
			}
		}
	}
	if commit == "" {
		return "(built without its commit)"
	}
	return commit
}

const description = `Paste the command that fails; get back a few ops that fail the same way.

   opreduce model.hlo
   opreduce fuzz_5415.py
   opreduce -- pytest tests/test_fit.py::test_loss
   opreduce model.mlir -- iree-compile --iree-hal-target-device=cuda model.mlir -o /dev/null

FILE may be - for standard input, or a dump folder of XLA or IREE.
In COMMAND, {} or FILE's path stands for the candidate.
Exit status: 0 done, 1 the input does not fail, 2 bad usage or a missing tool,
3 could not finish, 4 new bugs (--fail-on-new), 130 or 143 interrupted.`

func newApp(inv *invocation) *cli.App {
	tidyHelp()
	usageError := func(_ *cli.Context, err error, _ bool) error {
		return job.UsageError(err.Error() + "; see opreduce --help")
	}
	app := &cli.App{
		Name: "opreduce", Usage: "a test-case reducer for ML compilers", Version: version(), Description: description,
		UsageText: "opreduce [flags] FILE [-- COMMAND ...]\nopreduce check|bisect|triage|doctor ...",
		Flags:     flagsFor("reduce"), Action: inv.reduce,
		HideHelpCommand: true, DisableSliceFlagSeparator: true, OnUsageError: usageError, ExitErrHandler: func(*cli.Context, error) {},
		Commands: []*cli.Command{
			{Name: "check", Usage: "run a file and print its signature", ArgsUsage: "FILE [-- COMMAND ...]", Action: inv.check},
			{Name: "bisect", Usage: "find the releases between which a failure comes and goes", ArgsUsage: "FILE [-- COMMAND ...]", Action: inv.bisect},
			{Name: "triage", Usage: "group many repros into bugs, and shrink one of each", ArgsUsage: "PATH... [-- COMMAND ...]", Action: inv.triage},
			{Name: "doctor", Usage: "show which compilers and GPUs were found", Action: inv.doctor},
			{Name: "completion", Usage: "print a shell completion script", ArgsUsage: "bash|zsh|fish", Action: inv.completion},
			{Name: "worker", Usage: "serve candidates on standard input and output (see --launcher)", Action: func(c *cli.Context) error {
				return oracle.Serve(c.Context, os.Stdin, os.Stdout, version())
			}},
		},
	}
	for _, command := range app.Commands {
		command.Flags, command.OnUsageError, command.HideHelpCommand = flagsFor(command.Name), usageError, true
	}
	return app
}
