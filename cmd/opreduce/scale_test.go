package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"opreduce/internal/testenv"
)

// These run the whole command with an oracle that costs next to nothing: `make scale`.

// residentMB sums the memory of a process and its children, except the test's. It needs Linux.
func residentMB(pid string) (total float64) {
	var size, pages int
	statm, _ := os.ReadFile("/proc/" + pid + "/statm")
	name, _ := os.ReadFile("/proc/" + pid + "/comm")
	if _, err := fmt.Sscan(string(statm), &size, &pages); err != nil || string(name) == "test\n" {
		return 0
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			// Until its exec, a child shows the memory of its parent.
			if childName, _ := os.ReadFile("/proc/" + child + "/comm"); string(childName) != string(name) {
				total += residentMB(child)
			}
		}
	}
	return total + float64(pages*os.Getpagesize())/1e6
}

type measurement struct{ seconds, inputMB, peakMB float64 }

func (m measurement) report(b *testing.B) {
	b.ReportMetric(m.seconds, "s")
	b.ReportMetric(m.inputMB, "input-MB")
	b.ReportMetric(m.peakMB, "peak-MB")
}

func measure(b *testing.B, name string, generate generator, n int) (m measurement) {
	s, python := newSandbox(b), "/bin/false"
	if strings.HasSuffix(name, ".py") {
		python = testenv.Venv(b, "python")
	}
	s.write("test", "#!/bin/sh\ngrep -q sine \"$1\" && grep -q tanh \"$1\"\n")
	file, err := os.Create(s.path(name))
	s.must(err)
	buffered := bufio.NewWriter(file)
	generate(buffered, n)
	s.must(buffered.Flush())
	info, err := file.Stat()
	s.must(err)
	s.must(file.Close())

	cmd, ended := s.command("opreduce", name, "-j4", "--python", python, "--test", "./test", "-o", "out"), make(chan error)
	began := time.Now()
	s.must(cmd.Start())
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case <-time.After(20 * time.Millisecond):
			m.peakMB = max(m.peakMB, residentMB(fmt.Sprint(cmd.Process.Pid)))
		case err := <-ended:
			if err != nil || len(s.read("out")) > 1000 {
				b.Fatalf("%+v", endingOf(cmd))
			}
			m.seconds, m.inputMB = time.Since(began).Seconds(), float64(info.Size())/1e6
			return m
		}
	}
}

func BenchmarkTenTimesTheOps(b *testing.B) {
	for _, program := range []struct {
		name     string
		ops      int
		generate generator
	}{
		{"chain.hlo", 10_000, hloChain},
		{"fusions.hlo", 10_000, hloFusions},
		{"loop.hlo", 10_000, hloWideLoop},
		{"chain.mlir", 10_000, mlirLongChain},
		{"calls.mlir", 10_000, mlirCalls},
		{"jax.py", 2_000, scriptChain("jax.numpy")},
		{"plain.py", 2_000, scriptChain("other")},
	} {
		b.Run(program.name, func(b *testing.B) {
			for b.Loop() {
				small := measure(b, program.name, program.generate, program.ops)
				large := measure(b, program.name, program.generate, 10*program.ops)
				large.report(b)
				b.ReportMetric(large.seconds/small.seconds, "ratio")
			}
		})
	}
}

func BenchmarkHalfAGigabyteOfConstants(b *testing.B) {
	for name, generate := range map[string]generator{"weights.hlo": hloWeights, "weights.mlir": mlirWeights} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				measure(b, name, generate, 50).report(b)
			}
		})
	}
}
