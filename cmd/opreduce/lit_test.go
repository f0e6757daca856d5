package main

import (
	"slices"
	"strings"
	"testing"

	"opreduce/internal/testenv"
)

// litTest writes a test whose pad mlir-opt 19 cannot lower.
func litTest(t *testing.T, runLines string) *sandbox {
	s := newSandbox(t)
	testenv.MLIROpt(t)
	s.write("test.mlir", runLines+"\n// CHECK: func\n"+testenv.Read(t, testenv.LoadCase(t, "mlir-tosa-pad-verifier").Best))
	return s
}

const failingPipeline = `--pass-pipeline="builtin.module(func.func(loop-invariant-code-motion,tosa-to-tensor))"`

func TestALitTestIsRunByItsRunLine(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ lines, line string }{
		"first":      {"// RUN: mlir-opt %s " + failingPipeline + " | FileCheck %s", "line 1"},
		"second":     {"// RUN: absent-opt %s\r\n// RUN: mlir-opt %s \\\r\n// RUN: " + failingPipeline + "\r", "line 2"},
		"after pipe": {"// RUN: mlir-opt --symbol-dce %s | mlir-opt " + failingPipeline, "line 1"},
	} {
		t.Run(name, func(t *testing.T) {
			s := litTest(t, c.lines)
			o := s.reduce("test.mlir", "-j1")
			s.contains(o.stderr, "using the RUN line at "+c.line)
			s.contains(s.exec("sh", "-c", o.Command).stderr, "tensor.extract")
			if o.Pass != "tosa-to-tensor" || strings.Contains(o.text, "CHECK") {
				t.Errorf("pass %q of\n%s", o.Pass, o.text)
			}
		})
	}
}

func TestALitTestThatCannotBeRunSaysWhy(t *testing.T) {
	t.Parallel()
	for line, want := range map[string][]string{
		"absent-opt --tile %s | FileCheck %s":   {"absent-opt was not found", "opreduce test.mlir -- absent-opt --tile test.mlir", "--oracle"},
		"./tool %s":                             {"./tool is not a compiler", "If you trust the command"},
		"mlir-opt %s --load-pass-plugin=tool":   {"can start other code"},
		"tool-opt %s":                           {"tool-opt was not found"},
		"sh tool %s | mlir-opt --tosa-to-arith": {"sh is not a compiler"},
	} {
		s := litTest(t, "// RUN: "+line)
		for _, tool := range args("tool", "tool-opt") {
			s.write(tool, "#!/bin/sh\necho ran >> $LOGS/tool")
		}
		if s.run(exitUsage, args("test.mlir"), want...); len(s.log("tool")) > 0 {
			t.Errorf("%s ran a program from beside the test", line)
		}
	}
}

func TestALitTestWhoseCompilerPasses(t *testing.T) {
	s := litTest(t, "// RUN: mlir-opt --cse %s -o %s; ./other && mlir-opt %s > out.mlir")
	before := s.read("test.mlir")
	s.run(exitNotReproduced, args("test.mlir"), "ran without an error", "--match")
	if s.read("test.mlir") != before || !slices.Equal(s.list("."), args("test.mlir")) {
		t.Errorf("the RUN line wrote to the user's folder: %s", s.list("."))
	}
}
