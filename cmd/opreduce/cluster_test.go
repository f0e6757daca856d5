package main

import (
	"strings"
	"testing"

	"opreduce/internal/testenv"
)

// On its tenth run, the tool kills the worker that started it.
const killWorker = `echo "$PPID ${SLURM_STEP_ID-}" >> "$LOGS/runs"
[ "$(wc -l < "$LOGS/runs")" -lt 10 ] || ! mkdir "$LOGS/killed" 2>/dev/null || { kill -9 $PPID; sleep 5; }
sleep 0.05`

func TestLauncher(t *testing.T) {
	s := newSandbox(t)
	want := s.reduce(with(s.withChain(100, ""), "--", "./tool")...).text
	s.write("launch", "#!/bin/sh\necho 'Welcome to the cluster'\nexec \"$@\"\n")
	words := s.withChain(100, killWorker)
	o := s.reduce(with(words, "-j3", "--launcher", "./launch", "--", "./tool")...)
	if s.contains(o.stderr, "lost worker"); o.text != want {
		t.Errorf("got\n%s", o.text)
	}
	s.awaitNothingLeft()

	s.write("old", "#!/bin/sh\necho 'opreduce:{\"Hello\":\"0.0\"}'\ncat >/dev/null\n")
	s.run(exitUsage, with(words, "--launcher", "env", "--worker", "./old", "--", "./tool"), "the worker is opreduce 0.0")
	s.run(exitUsage, with(words, "--launcher", "sh -c 'echo no allocation >&2'", "--", "./tool"), "started no worker", "no allocation")
	s.withChain(100, "kill -9 $PPID")
	s.run(exitUnfinished, with(words, "--launcher", "env", "--", "./tool"), "every worker was lost")
}

func TestLauncherWithWarmWorkers(t *testing.T) {
	s := newSandbox(t)
	c, words := s.withCase("hlo-async-convert")
	if o := s.reduce(with(words, "-j2", "--launcher", "env")...); o.After.Ops > 2*c.BestOps {
		t.Errorf("got\n%s", o.text)
	}
}

func TestSlurm(t *testing.T) {
	testenv.System(t, "srun", "slurm-client, slurmctld, slurmd and munge")
	s := newSandbox(t)
	want := s.reduce(with(s.withChain(100, ""), "--", "./tool")...).text
	words := with(args("sh", testenv.Root("examples", "reduce.sbatch")), s.withChain(100, killWorker)...)
	e := s.exec(testenv.Root("tools", "with-slurm"), with(words, "-o", "slurm.hlo", "--", "./tool")...)
	if s.contains(e.stderr, "lost worker"); e.status != 0 || s.read("slurm.hlo") != want {
		t.Fatalf("%+v", e)
	}
	steps := map[string]bool{}
	for _, run := range s.log("runs") {
		_, step, _ := strings.Cut(run, " ")
		steps[step] = true
	}
	if len(steps) < 3 || len(steps) > 5 || steps[""] {
		t.Errorf("candidates ran in the steps %v", steps)
	}
}
