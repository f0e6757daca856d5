package run

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"opreduce/internal/tools"
	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/scratch"
	"opreduce/oracle/internal/warm"
)

// An attempt is a request in progress, in a scratch folder of its own.
type attempt struct {
	Request
	local  *Local
	folder *scratch.Folder
}

func (a *attempt) reportPath() string { return filepath.Join(a.folder.Path, "report.json") }

func (a *attempt) perform(ctx context.Context) (*Outcome, error) {
	if err := a.populate(); err != nil {
		return nil, err
	}
	command, err := a.mainProcess()
	if err != nil {
		return nil, err
	}
	out := &Outcome{}
	if len(a.Placement.Own) > 0 {
		out.GPU = a.Placement.Own[0].Name
	}
	if a.Budget != nil {
		out.Costs = Costs{}
		command.Spend = (&ledger{budget: a.Budget, spent: out.Costs, hasHelper: a.Command.Helper != "", reportPath: a.reportPath()}).spend
	}
	start := time.Now()
	for _, requirement := range a.Requirements {
		args := []string{"/bin/sh", "-c", requirement.Script}
		if requirement.Args != nil {
			if args, err = a.commandLine(Command{Args: requirement.Args}); err != nil {
				return nil, err
			}
		}
		if out.Result, err = a.startFresh(ctx, a.process(args...)); err != nil {
			return nil, err
		}
		if !out.Succeeded() {
			out.Unmet = requirement.Label
			break
		}
	}
	if out.Unmet == "" {
		if out.Result, err = a.start(ctx, command); err != nil {
			return nil, err
		}
	}
	out.Elapsed = time.Since(start)
	out.Stdout, out.Stderr = a.folder.Scrub(out.Stdout), a.folder.Scrub(out.Stderr)
	if out.Report, err = readReport(a.reportPath(), a.folder.Scrub); err != nil {
		return nil, err
	}
	if out.Files, err = a.folder.Outputs(); errors.Is(err, fs.ErrNotExist) {
		err = nil // the tool removed the folder
	}
	return out, err
}

// populate writes the candidate, its data, and the user's files that it may read.
func (a *attempt) populate() error {
	for name, source := range a.Reads {
		var err error
		switch {
		case name == a.Name:
		case source == a.Input:
			err = a.folder.Write(name, a.Candidate.Text.Reader(), 0o700)
		default:
			err = a.folder.Mirror(name, source)
		}
		if errors.Is(err, syscall.ENOSPC) { // otherwise the command will say if it misses the file
			return err
		}
	}
	for _, name := range a.Folders {
		_ = os.MkdirAll(filepath.Join(a.folder.Work, name), 0o700) // the tool will say if it matters
	}
	for name, data := range a.Candidate.Files {
		if err := a.folder.Write(filepath.Join(DataDir(a.path()), name), bytes.NewReader(data), 0o600); err != nil {
			return err
		}
	}
	return a.folder.Write(a.path(), a.Candidate.Text.Reader(), 0o700)
}

// mainProcess turns the request's command into a process of this machine.
func (a *attempt) mainProcess() (c proc.Command, err error) {
	args, err := a.commandLine(a.Command)
	if err != nil {
		return c, err
	}
	if a.Command.KeepsOutput {
		args = append([]string{"/bin/sh", "-c", `exec "$@" >"$OPREDUCE_OUT/` + OutputFile + `"`, "sh"}, args...)
	}
	if c = a.process(args...); a.Command.GetsCandidate {
		c.Stdin = filepath.Join(a.folder.Work, a.path())
		c.Args = append(c.Args, c.Stdin)
	}
	return c, nil
}

// commandLine finds a command's program or helper on this machine.
func (a *attempt) commandLine(c Command) (args []string, err error) {
	if c.Helper != "" {
		return append([]string{a.Python, a.local.helper(c.Helper)}, c.Args...), nil
	}
	args, at := slices.Clone(c.Args), tools.Position(c.Args)
	if args[at] != "./"+a.path() { // which would run the candidate itself
		args[at], err = FindProgram(c, a.Dir, a.Python)
	}
	if at > 0 && args[0] != "env" {
		args = append([]string{"env"}, args...)
	}
	return args, err
}

func (a *attempt) process(args ...string) proc.Command {
	limits := a.Limits
	limits.Disk = cmp.Or(limits.Disk, a.local.diskLimit)
	return proc.Command{Args: args, Env: a.environment(), Dir: a.folder.Work, Scratch: a.folder.Path, Limits: limits}
}

// start forks a warm parent if the request allows it and that works. Otherwise it starts a fresh process.
func (a *attempt) start(ctx context.Context, c proc.Command) (proc.Result, error) {
	if !a.Command.Warm {
		return a.startFresh(ctx, c)
	}
	dir := a.local.parentsDir()
	server := proc.Command{
		Args: slices.Concat([]string{a.Python, a.local.helper("fork_server.py")}, a.Command.Imports, []string{"--"}, a.Command.Libraries),
		Dir:  dir,
		Env:  append(a.importEnvironment(), "TMPDIR="+dir, proc.ScratchVariable+"="+dir, scratch.InductorVariable+"="+scratch.InductorCache(dir)),
	}
	if a.SharesToolchain {
		a.local.builds.Lend(scratch.InductorCache(dir), false)
	}
	key := fmt.Sprint(server.Args, a.ImportEnv)
	for range 2 {
		parent, release, err := a.local.parents.Get(ctx, key, server)
		if err != nil {
			break
		}
		result, err := a.local.watchdog.Run(ctx, c, parent.Fork)
		release()
		if !errors.Is(err, warm.ErrDied) {
			return result, err
		}
		a.local.parents.Discard(parent)
	}
	return a.startFresh(ctx, c)
}

func (a *attempt) startFresh(ctx context.Context, c proc.Command) (proc.Result, error) {
	if ctx.Err() != nil {
		return proc.Result{}, context.Cause(ctx)
	}
	c.Limits.Time += a.StartUp
	result, err := a.local.watchdog.Run(ctx, c, startTool)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return result, Missing("cannot run "+c.Args[0]+": "+errors.Unwrap(err).Error(), "check its path, its permissions and its #! line")
	}
	return result, err
}

// startTool also starts a script that has no #! line, as a shell would.
func startTool(c proc.Command, stdout, stderr *os.File) (proc.Child, error) {
	child, err := proc.Exec(c, stdout, stderr)
	if errors.Is(err, syscall.ENOEXEC) {
		c.Args = append([]string{"/bin/sh"}, c.Args...)
		return proc.Exec(c, stdout, stderr)
	}
	return child, err
}
