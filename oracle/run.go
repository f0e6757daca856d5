package oracle

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"opreduce/internal/shell"
	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/scratch"
)

// A run is a request in progress.
type run struct {
	request
	*machine
	folder *scratch.Folder
	place  placement
}

// An invocation is what a back end makes of a step.
type invocation struct {
	args     []string
	forkable bool // args are a Python interpreter, a script and its arguments
	stdin    bool // the candidate is its standard input
}

// name is the candidate's path in its folder.
func (s Spec) name() string { return shell.Path(s.base()) }

// args returns the command or the extra arguments, which a candidate may have reduced.
func (r request) args() []string {
	if r.Candidate.Command != nil {
		return r.Candidate.Command
	}
	return r.Spec.Args
}

func (r *run) perform(ctx context.Context) (*observation, error) {
	if err := r.populate(); err != nil {
		return nil, err
	}
	inv, err := r.invocation()
	if err != nil {
		return nil, err
	}
	obs := &observation{}
	if len(r.place.own) > 0 {
		obs.GPU = r.place.own[0].Name
	}
	start := time.Now()
	for _, script := range r.Spec.Require {
		if r.Step != stepMain {
			break
		}
		command := r.command([]string{"/bin/sh", "-c", r.Spec.bindScript(r.outputsInScratch().Replace(script), r.Spec.name())})
		if obs.Result, err = r.execute(ctx, command, false); err != nil {
			return nil, err
		}
		if !obs.succeeded() {
			obs.Unmet = script
			break
		}
	}
	if obs.Unmet == "" {
		command := r.command(inv.args)
		if inv.stdin {
			command.Stdin = filepath.Join(r.folder.Work, r.Spec.name())
		}
		if obs.Result, err = r.execute(ctx, command, inv.forkable); err != nil {
			return nil, err
		}
	}
	obs.Elapsed = time.Since(start)
	obs.Stdout = r.folder.Scrub(obs.Stdout)
	obs.Stderr, obs.Notes = takeNotes(r.folder.Scrub(obs.Stderr))
	obs.Files, err = r.folder.Outputs()
	if errors.Is(err, os.ErrNotExist) {
		err = nil // the tool removed the folder
	}
	return obs, err
}

func (r *run) invocation() (invocation, error) {
	switch {
	case r.Step == stepVerify && r.Spec.Kind != Python:
		return r.verifier()
	case r.Spec.Kind == XLA:
		return r.xla(), nil
	case r.Spec.Kind == IREE:
		return r.iree()
	case r.Spec.Kind == RunHLOModule:
		return r.runHLOModule()
	case r.Spec.Kind == Python:
		return r.python(), nil
	}
	return r.userCommand()
}

// populate writes the candidate, its data and the user's files that it may read.
func (r *run) populate() error {
	for name, source := range r.Reads {
		var err error
		switch {
		case name == r.Spec.base():
		case source == r.Spec.File:
			err = r.folder.Write(name, r.Candidate.Text.Reader(), 0o700)
		default:
			err = r.folder.Mirror(name, source)
		}
		if errors.Is(err, syscall.ENOSPC) { // otherwise the command will say if it misses the file
			return err
		}
	}
	for name, data := range r.Candidate.Files {
		if err := r.folder.Write(filepath.Join(DataDir(r.Spec.name()), name), bytes.NewReader(data), 0o600); err != nil {
			return err
		}
	}
	return r.folder.Write(r.Spec.name(), r.Candidate.Text.Reader(), 0o700)
}

// DataDir returns the folder that holds the side files of a program.
func DataDir(program string) string {
	return strings.TrimSuffix(program, filepath.Ext(program)) + ".inputs"
}

func (r *run) command(args []string) proc.Command {
	return proc.Command{
		Args: args, Env: r.environment(), Dir: r.folder.Work, Scratch: r.folder.Path,
		Limits: proc.Limits{Time: r.Timeout, Memory: r.Spec.MemoryLimit, Disk: cmp.Or(r.Spec.DiskLimit, r.diskLimit)},
	}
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

var noteLine = regexp.MustCompile(`\[opreduce\] ([\w ]+): (.*)\n`)

// takeNotes takes the lines of scripts/notes.py out of a log.
func takeNotes(log string) (string, map[string][]string) {
	notes := map[string][]string{}
	for _, m := range noteLine.FindAllStringSubmatch(log, -1) {
		notes[m[1]] = append(notes[m[1]], m[2])
	}
	return noteLine.ReplaceAllString(log, ""), notes
}
