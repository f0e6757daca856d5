package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"opreduce/internal/testenv"
)

// These run the whole command with an oracle that costs next to nothing: `make scale`.

func mlirOfSize(n int) string {
	var text strings.Builder
	text.WriteString("func.func @main(%0: tensor<8xf32>) -> tensor<8xf32> {\n")
	for i, line := range strings.Split(chain(n), "\n")[4 : 4+n] {
		op, _, _ := strings.Cut(strings.Fields(line)[3], "(")
		fmt.Fprintf(&text, "  %%%d = stablehlo.%s %%%d : tensor<8xf32>\n", i+1, op, i)
	}
	return fmt.Sprintf("%s  return %%%d : tensor<8xf32>\n}\n", &text, n)
}

func scriptOfSize(n int) string {
	var text strings.Builder
	text.WriteString("import lib\n\n\ndef model(x0):\n")
	for _, line := range strings.Split(chain(n), "\n")[4 : 4+n] {
		text.WriteString("  " + strings.Replace(line, "f32[8] ", "lib.", 1) + "\n")
	}
	return fmt.Sprintf("%s    return x%d\n\n\nlib.jit(model)(1)\n", &text, n)
}

// measure returns the seconds and the peak MB of a reduction.
func (s *sandbox) measure(name, python string) (seconds, megabytes float64) {
	s.write("test", "#!/bin/sh\ngrep -q sine \"$1\" && grep -q tanh \"$1\"\n")
	cmd := s.command("opreduce", name, "-j4", "--python", python, "--test", "./test", "--fresh")
	if err := cmd.Run(); err != nil {
		s.Fatalf("%+v", endingOf(cmd))
	}
	_, summary, _ := strings.Cut(endingOf(cmd).stderr, " runs and ")
	_, err := fmt.Sscan(summary, &seconds)
	s.must(err)
	return seconds, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024 // in kB, on Linux
}

func BenchmarkTenTimesTheOps(b *testing.B) {
	for _, format := range []struct {
		name     string
		ops      int
		generate func(int) string
	}{{"in.hlo", 10_000, chain}, {"in.mlir", 10_000, mlirOfSize}, {"in.py", 2_000, scriptOfSize}} {
		b.Run(format.name, func(b *testing.B) {
			s, python := newSandbox(b), "/bin/false"
			if format.name == "in.py" {
				python = testenv.Venv(b, "python")
			}
			for b.Loop() {
				s.write(format.name, format.generate(format.ops))
				small, _ := s.measure(format.name, python)
				s.write(format.name, format.generate(10*format.ops))
				large, peak := s.measure(format.name, python)
				b.ReportMetric(large, "s")
				b.ReportMetric(large/small, "ratio")
				b.ReportMetric(peak, "peak-MB")
			}
		})
	}
}

func BenchmarkHalfAGigabyteOfConstants(b *testing.B) {
	const constants, elements = 50, 1_250_000 // 8 bytes of text each
	for name, parts := range map[string][4]string{
		"in.hlo": {"ENTRY main {\n  x = f32[1250000] parameter(0)\n  s = f32[1250000] sine(x)\n  a0 = f32[1250000] tanh(s)\n",
			"  c%[1]d = f32[1250000] constant({%[3]s})\n  a%[1]d = f32[1250000] add(a%[2]d, c%[1]d)\n", "}\n",
			strings.Repeat("0.1234, ", elements-1) + "1"},
		"in.mlir": {"!t = tensor<1250000xf32>\nfunc.func @main(%x: !t) -> !t {\n  %s = stablehlo.sine %x : !t\n  %a0 = stablehlo.tanh %s : !t\n",
			"  %%c%[1]d = stablehlo.constant dense<\"0x%[3]s\"> : !t\n  %%a%[1]d = stablehlo.add %%a%[2]d, %%c%[1]d : !t\n", "  return %a50 : !t\n}\n",
			strings.Repeat("3F80A1B2", elements)},
	} {
		b.Run(name, func(b *testing.B) {
			s := newSandbox(b)
			file, err := os.Create(s.path(name))
			s.must(err)
			w := bufio.NewWriter(file)
			fmt.Fprint(w, parts[0])
			for i := range constants {
				fmt.Fprintf(w, parts[1], i+1, i, parts[3])
			}
			fmt.Fprint(w, parts[2])
			s.must(w.Flush())
			s.must(file.Close())
			for b.Loop() {
				seconds, peak := s.measure(name, "/bin/false")
				b.ReportMetric(seconds, "s")
				b.ReportMetric(peak, "peak-MB")
			}
		})
	}
}
