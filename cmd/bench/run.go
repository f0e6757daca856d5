package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"opreduce/internal/cases"
	"opreduce/internal/shell"
)

type benchCase = cases.Case

// A record is done.json, which marks a run as finished.
type record struct {
	Started time.Time
	Seconds float64
	Capped  bool
	// Rejected says that the case's check does not accept the result of opreduce as a user runs it.
	Rejected bool
}

func (r record) save(dir string) error {
	data, _ := json.Marshal(r) // plain values
	return os.WriteFile(filepath.Join(dir, "done.json"), data, 0o666)
}

// The wrapper logs each call as "TIME STATUS BYTES", and keeps what was accepted.
const wrapper = `#!/bin/bash
file=${1:-%[1]s}
%[2]s "$file" >/dev/null 2>&1 </dev/null
status=$?
now=$EPOCHREALTIME
if [ $status = 0 ]; then cp "$file" %[3]s/accepted/"$now"; fi
echo "$now $status $(wc -c <"$file")" >>%[3]s/calls
[ $status %[4]s 0 ]
`

func (b bench) folder(c benchCase, r reducer) string { return filepath.Join(b.dir, c.Name, r.name) }

func (b bench) finished(c benchCase, r reducer) bool {
	_, err := os.Stat(filepath.Join(b.folder(c, r), "done.json"))
	return err == nil
}

func (b bench) run(ctx context.Context, c benchCase, r reducer) error {
	dir, input := b.folder(c, r), filepath.Base(c.Input)
	work := filepath.Join(dir, "work")
	source, err := os.ReadFile(c.Input)
	if err := errors.Join(err, os.RemoveAll(dir), os.MkdirAll(work, 0o777), os.Mkdir(filepath.Join(dir, "accepted"), 0o777)); err != nil {
		return err
	}
	if c.File != "" {
		if err := os.CopyFS(work, os.DirFS(filepath.Dir(c.Input))); err != nil {
			return err
		}
	}
	script := func(comparison string) []byte {
		return fmt.Appendf(nil, wrapper, input, shell.Quote(filepath.Join(c.Dir, "check")), shell.Quote(dir), comparison)
	}
	if err := errors.Join(
		os.WriteFile(filepath.Join(work, input), source, 0o666),
		os.WriteFile(filepath.Join(work, "interesting"), script("="), 0o777),
		os.WriteFile(filepath.Join(work, "uninteresting"), script("!="), 0o777),
	); err != nil {
		return err
	}
	var args []string
	if r.command != nil {
		args = r.command(b, c, input)
	} else {
		args = slices.Concat([]string{b.binary, "-j1", "-v", "--json", "--no-lower", input}, c.UserArgs())
	}
	usersTemp, err := b.usersTemp(ctx, c)
	if err != nil {
		return err
	}
	done, err := b.execute(ctx, args, work, dir, usersTemp, "OPREDUCE_WITHOUT="+r.without)
	if err != nil {
		return err
	}
	if r.name == asUser {
		result := filepath.Join(work, strings.Replace(input, ".", ".reduced.", 1))
		done.Rejected = exec.CommandContext(ctx, filepath.Join(c.Dir, "check"), result).Run() != nil
	}
	return cmp.Or(ctx.Err(), done.save(dir))
}

// execute runs a reducer under the cap, with its output in logs. Its TMPDIR starts as a copy of usersTemp, if set.
func (b bench) execute(ctx context.Context, args []string, work, logs, usersTemp string, env ...string) (record, error) {
	if _, err := exec.LookPath(args[0]); err != nil {
		return record{}, fmt.Errorf("%w; docs/benchmark.md says how to install it", err)
	}
	if b.cpus != "" {
		args = append([]string{"taskset", "-c", b.cpus}, args...)
	}
	capped, cancel := context.WithTimeout(ctx, b.cap)
	defer cancel()
	cmd := exec.CommandContext(capped, args[0], args[1:]...)
	stdout, errOut := os.Create(filepath.Join(logs, "stdout"))
	stderr, errErr := os.Create(filepath.Join(logs, "stderr"))
	temp, errTemp := os.MkdirTemp("", "bench")
	if err := errors.Join(errOut, errErr, errTemp); err != nil {
		return record{}, err
	}
	defer os.RemoveAll(temp)
	defer stdout.Close()
	defer stderr.Close()
	if usersTemp != "" {
		if err := os.CopyFS(temp, os.DirFS(usersTemp)); err != nil {
			return record{}, err
		}
	}
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = work, append(cmd.Environ(), append(env, "TMPDIR="+temp)...), stdout, stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel, cmd.WaitDelay = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }, 5*time.Second
	done := record{Started: time.Now()}
	if err := cmd.Start(); err != nil {
		return done, err
	}
	_ = cmd.Wait() // a reducer that gives up has a result too
	done.Seconds, done.Capped = min(time.Since(done.Started), b.cap).Seconds(), capped.Err() != nil
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // usually none is left
	return done, ctx.Err()
}
