package lit

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"opreduce/internal/testenv"
)

// described returns a line for each step: the commands before it, and then its words between bars.
func described(test string) string {
	var lines []string
	for _, step := range Steps(test, "/tests") {
		line := strings.Join(append(step.Before, strings.Join(step.Args, "|")), " && ")
		lines = append(lines, map[bool]string{true: "not "}[step.MeantToFail]+line+step.Refusal)
	}
	return strings.Join(lines, "\n")
}

func TestSteps(t *testing.T) {
	t.Setenv("PATH", "") // or a tool might get its version
	for test, want := range map[string]string{
		"func.func @f()":                                                      "",
		"// RUN: FileCheck %s < %t":                                           "",
		"// RUN: a-opt --cse %s | FileCheck %s":                               "a-opt|--cse|{}",
		"//RUN: a-opt %s -split-input-file -verify-diagnostics 2>&1":          "a-opt|{}|-split-input-file|-verify-diagnostics",
		"// RUN: a-opt \\\r\n// RUN:   --cse %s \\\r\n// RUN: | FileCheck %s": "a-opt|--cse|{}",
		`// RUN: a-opt -p=builtin.module(cse{}) --x="a b" '--y=c|d' e\ f %s`:  "a-opt|-p=builtin.module(cse)|--x=a b|--y=c|d|e f|{}",
		"// RUN: not --crash a-opt %s 2> %t\n// RUN: not b-opt - < %s":        "not a-opt|{}\nnot b-opt|{}",
		"// RUN: rm -f %t && cat %s | a-opt -o %s; b-opt %s -o=/etc/x":        "a-opt|{}\nb-opt|{}",
		"// RUN: env MLIR_ENABLE_DUMP=1 iree-compile %s -o -":                 "env|MLIR_ENABLE_DUMP=1|iree-compile|{}|-o|/dev/null",
		"// RUN: a-opt --x='$(b)' %s | b-opt --cse | FileCheck %s":            "a-opt|--x=$(b)|{}\na-opt --x='$(b)' {} -o step1.mlir && b-opt|step1.mlir|--cse",
		"// RUN: a-opt %s -o %t.0\n// RUN: mlir-translate --x %t.0 | c-opt": "a-opt|{}\na-opt {} -o step1.mlir && mlir-translate|step1.mlir|--x\n" +
			"a-opt {} -o step1.mlir && mlir-translate step1.mlir --x -o step2.mlir && c-opt|step2.mlir",
		"// RUN: a-opt %s --preload=transform-library-paths=%S/lib.mlir":                                                                   "a-opt|{}|--preload=transform-library-paths=/tests/lib.mlir",
		"// DEFINE: %{n} = 1\n// DEFINE: %{run} = a-opt %s \\\n// DEFINE: --n=%{n}\n// RUN: %{run}\n// REDEFINE: %{n} = 2\n// RUN: %{run}": "a-opt|{}|--n=1\na-opt|{}|--n=2",
		"// RUN: a-opt %s\n// END.\n// RUN: b-opt %s":                                                                                      "a-opt|{}",
	} {
		if got := described(test); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", test, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"sh %s":                                  "sh is not a compiler",
		"./a-opt %s":                             "./a-opt is not a compiler",
		"sed s/a/b/ %s | a-opt":                  "sed is not a compiler",
		"env LD_PRELOAD=x.so a-opt %s":           "it sets LD_PRELOAD",
		"a-opt %s --load-pass-plugin=x.so":       "can start other code",
		"po4a-translate %s":                      "po4a-translate is not a compiler",
		"a-opt %s --x-%s":                        "the test's name",
		"a-opt %s -o/etc/x":                      "outside",
		"a-opt %s --run-reproducer":              "can start other code",
		"a-opt %s @flags":                        "can start other code",
		"a-opt %s --dump-to=/home/x":             "outside",
		"a-opt %s '-p=snapshot{file=a/../../x}'": "outside",
		"a-opt %s --dump-to %S/x":                "outside",
		"a-opt %s --gpu=%{GPU}":                  "configuration knows %{GPU}",
	} {
		steps := Steps("// RUN: "+line, "/tests")
		if steps == nil || slices.ContainsFunc(steps, func(s Step) bool { return !strings.Contains(s.Refusal, want) }) {
			t.Errorf("%s: want %q in each of %+v", line, want, steps)
		}
	}
}

func TestPublicTestsCanBeRun(t *testing.T) {
	t.Setenv("PATH", "")
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), "*", "*.mlir"))
	tests, runnable := 0, 0
	for _, file := range files {
		if text := testenv.Read(t, file); strings.Contains(text, "RUN:") {
			tests++
			if slices.ContainsFunc(Steps(text, "/tests"), func(s Step) bool { return s.Refusal == "" }) {
				runnable++
			} else {
				t.Log(filepath.Base(file), described(text))
			}
		}
	}
	if t.Logf("%d of %d", runnable, tests); tests < 100 || runnable < tests*98/100 {
		t.Error("want a step that may be run in 98% of the tests")
	}
}
