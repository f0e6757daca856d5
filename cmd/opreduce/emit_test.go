package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"opreduce/internal/testenv"
)

const litConfig = `import os, lit.formats
config.name, config.test_format, config.suffixes = "emitted", lit.formats.ShTest(), [".mlir", ".hlo"]
config.environment = dict(os.environ)
`

// wantLit runs a test under lit, and wants it to pass or to fail with the given messages.
func (s *sandbox) wantLit(path string, passes bool, messages ...string) {
	s.Helper()
	s.write(filepath.Join(filepath.Dir(path), "lit.cfg"), litConfig)
	e := s.exec(testenv.Venv(s, "lit"), "--verbose", path)
	s.contains(e.stdout+e.stderr, append(messages, map[bool]string{true: "PASS: emitted", false: "FAIL: emitted"}[passes])...)
}

// wantPytest is wantLit for pytest.
func (s *sandbox) wantPytest(python, path string, passes bool, messages ...string) {
	s.Helper()
	e := s.exec("env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", python, "-m", "pytest", "-q", path)
	if s.contains(e.stdout, messages...); e.status != map[bool]int{true: 0, false: 1}[passes] {
		s.Errorf("pytest exited with %d on\n%s\n%s%s", e.status, s.read(path), e.stdout, e.stderr)
	}
}

// withProgram puts a shell script on PATH.
func (s *sandbox) withProgram(name, script string) {
	s.write("../bin/"+name, "#!/bin/sh\n"+script+"\n")
	s.setenv("PATH=" + s.path("../bin") + ":" + lastSetting(s.env, "PATH"))
}

func TestALitTestPassesOnALaterLLVM(t *testing.T) {
	t.Parallel()
	s, buggy := newSandbox(t), testenv.MLIROpt(t)
	s.write("in.mlir", "// RUN: false\n// XFAIL: *\n"+testenv.Read(t, testenv.LoadCase(t, "mlir-unloaded-dialect-abort").Best))
	s.run(exitOK, args("check", "in.mlir", "--emit-test", "bug.mlir", "--", buggy, "--convert-vector-to-llvm", "in.mlir"))
	s.contains(s.read("bug.mlir"), "// RUN: mlir-opt --convert-vector-to-llvm %s\n")
	s.withProgram("mlir-opt", "exec "+buggy+` "$@"`)
	s.wantLit("bug.mlir", false, "Building op `tensor.dim`")
	s.withProgram("mlir-opt", "exec "+testenv.System(t, "mlir-opt-22", "mlir-22-tools")+` "$@"`)
	s.wantLit("bug.mlir", true)
}

func TestPytestFunctionsPassOnALaterJAX(t *testing.T) {
	testenv.Slow(t)
	for name, test := range map[string]struct {
		flags   []string
		message string
	}{
		"py-jax-complex-iota-abort": {nil, "Check failed"},
		"hlo-dot-wrong":             {args("--compare"), "Mismatch with the reference"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSandbox(t)
			s.run(exitOK, with(args("check", testenv.LoadCase(t, name).Best, "--emit-test", "test_bug.py"), test.flags...))
			s.wantPytest(testenv.Venv(t, "python"), "test_bug.py", false, test.message)
			s.wantPytest(testenv.NewestJAX(t), "test_bug.py", true)
		})
	}
}

// miscompiled is off by $ERROR when it is compiled.
const miscompiled = `import jax
import numpy as np
from os import getenv

def model(x):
    return x + (0 if jax.config.jax_disable_jit else float(getenv("ERROR")))

x = jax.numpy.ones(2)
`

func TestATestHasTheTolerancesOfTheReduction(t *testing.T) {
	testenv.Slow(t)
	for name, ending := range map[string]string{
		"it asserts": "got = jax.jit(model)(x)\nwith jax.disable_jit():\n    np.testing.assert_allclose(got, model(x))\n",
		"it prints":  "print('result:', jax.jit(model)(x))\n",
	} {
		t.Run(name, func(t *testing.T) {
			s, python := newSandbox(t), testenv.Venv(t, "python")
			s.write("in.py", miscompiled+ending)
			s.setenv("ERROR=0.5")
			s.run(exitOK, args("check", "in.py", "--compare", "--emit-test", "test_bug.py"))
			s.contains(s.read("test_bug.py"), "def test_wrong_result():", "rtol=0.001")
			s.wantPytest(python, "test_bug.py", false, "Not equal to tolerance")
			s.setenv("ERROR=1e-5") // rounding, which assert_allclose would refuse by default
			s.wantPytest(python, "test_bug.py", true)
		})
	}
}

// Each kind of test must fail on a simulated compiler, and pass once that is mended.
func TestEachWayToFailGivesATest(t *testing.T) {
	for name, test := range map[string]struct {
		buggy, mended string
		words         []string
	}{
		"an error":       {chainBug, "true", args("--", "env", "MODE=100% 'odd'", "toy-opt", "{}", "$HOME %s; x")},
		"a message":      {`echo "warning: 12 Spills in $1"`, "echo warning: few spills", args("--match", `(?i)\d+ spills`, "--", "toy-opt", "{}")},
		"a hang":         {"exec sleep 100", "true", args("--timeout", "1s", "--", "toy-opt", "{}")},
		"a slow command": {`grep -q sine "$1" && exec sleep 100; true`, "true", args("--slower-than", "1s", "--", "toy-opt", "{}")},
		"a regression":   {chainBug, "true", args("--baseline", "echo {}", "--", "toy-opt", "{}")},
		"a printed NaN":  {"echo 1 -NaN", "echo 1 2", args("--nan", "--baseline", "sh -c 'echo 1 2' {}", "--", "toy-opt", "{}")},
		"a test":         {"true", "false", args("--test", "./interesting.sh")},
		"a step between": {`grep -q sine "$1" && { echo 'INTERNAL: no' >&2; exit 1; }; true`, `test -s "$1"`, args("--require", "cp {} copy.hlo", "--", "toy-opt", "copy.hlo")},
	} {
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); name != "an error" && name != "a message" && name != "a slow command" {
				testenv.Slow(t)
			}
			s := newSandbox(t)
			s.write("in put.hlo", chain(8))
			s.write("interesting.sh", "#!/bin/sh\nexec toy-opt \"$1\"\n")
			s.withProgram("toy-opt", test.buggy)
			s.must(os.Mkdir(s.path("tests"), 0o777))
			for _, path := range args("tests/bug.hlo", "tests/test_bug.py") {
				s.run(exitOK, with(args("check", "in put.hlo", "--emit-test", path), test.words...))
			}
			for _, passes := range []bool{false, true} {
				s.wantLit("tests/bug.hlo", passes)
				s.wantPytest(testenv.Venv(t, "python"), "tests/test_bug.py", passes)
				s.withProgram("toy-opt", test.mended)
			}
		})
	}
}

func TestATestHoldsWhatTheBaselinePrints(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	s.write("in.hlo", chain(4))
	s.withProgram("old-opt", "echo result: 1 2.5")
	s.withProgram("toy-opt", "echo result: 1 3")
	words := args("check", "in.hlo", "--compare", "--baseline", "old-opt {}", "--report", "report.md", "--emit-test")
	s.run(exitUsage, with(words, "bug.hlo", "--", "toy-opt", "{}"), "ends in .py")
	s.run(exitOK, with(words, "test_bug.py", "--", "toy-opt", "{}"))
	s.contains(s.read("report.md"), "The results that count as right are those under `old-opt repro.hlo`.")
	s.wantPytest(testenv.Venv(t, "python"), "test_bug.py", false, "2.5")
	s.withProgram("toy-opt", "echo result: 1 2.5001")
	s.wantPytest(testenv.Venv(t, "python"), "test_bug.py", true)
}

// The newest JAX differs from the pinned one in what this prints, and in nothing that an eager run shows.
const changedByRelease = `import jax
print(jax.jit(lambda x: x + int(jax.__version__.split(".")[1]))(jax.numpy.ones(2)))
`

const slowCallback = `import time
from os import getenv
import jax
def spin(x):
    time.sleep(float(getenv("DELAY")))
    return x
jax.jit(lambda x: jax.pure_callback(spin, x, x))(jax.numpy.ones(2))
`

func TestPytestFunctionsForNaNsRegressionsAndSlowRuns(t *testing.T) {
	testenv.Slow(t)
	old, newest := testenv.Venv(t, "python"), testenv.NewestJAX(t)
	for name, test := range map[string]struct {
		script, buggy, mended string
		flags                 []string
		message, finding      string
	}{
		"a NaN":            {"import jax\nprint(jax.jit(lambda x: jax.nn.softmax(x / 0.07))(jax.numpy.full(2, -1e9)))\n", old, newest, args("--nan"), "nan", "# NaN or infinity"},
		"a changed result": {changedByRelease, newest, old, args("--compare", "--baseline", old), "Not equal to tolerance", "are those with jax 0.10.2"},
		"a slow run":       {slowCallback, old, old, args("--slower-than", "3s"), "seconds", "## Time"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSandbox(t)
			s.write("in.py", test.script)
			s.setenv("DELAY=9")
			s.run(exitOK, with(args("check", "in.py", "--python", test.buggy, "--emit-test", "test_bug.py", "--report", "report.md"), test.flags...))
			s.contains(s.read("report.md"), test.finding, "def test_")
			s.wantPytest(test.buggy, "test_bug.py", false, test.message)
			s.setenv("DELAY=0")
			s.wantPytest(test.mended, "test_bug.py", true)
		})
	}
}

func TestTheTestOfAFlakyBugIsRepeated(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	s.write("in.hlo", chain(4))
	s.withProgram("toy-opt", `echo >> "$LOGS/runs"; [ $(($(wc -l < "$LOGS/runs") % 2)) = 1 ] && exit 0`+"\n"+`grep -q ENTRY "$1" && { echo 'INTERNAL: race' >&2; exit 1; }; true`)
	s.reduce("in.hlo", "-j", "1", "--emit-test", "test_bug.py", "--", "toy-opt", "{}")
	s.wantPytest(testenv.Venv(t, "python"), "test_bug.py", false, " failed, ", " passed")
}

func TestAScriptThatCatchesItsErrorGivesATest(t *testing.T) {
	t.Parallel()
	s, python := newSandbox(t), testenv.Venv(t, "python")
	s.write("in.py", "import os, traceback\ntry:\n    if os.getenv('BUG'):\n        raise RuntimeError('''\"\"\"cannot fuse 3 ops\\\\''')\nexcept RuntimeError:\n    traceback.print_exc()\n")
	s.setenv("BUG=1")
	s.run(exitOK, args("check", "in.py", "--emit-test", "test_bug.py"))
	s.wantPytest(python, "test_bug.py", false, "cannot fuse 3 ops")
	s.setenv("BUG=")
	s.wantPytest(python, "test_bug.py", true)
}

func TestLitTestsOfTheBuiltInOracles(t *testing.T) {
	testenv.Slow(t)
	for name, test := range map[string]struct {
		flags         []string
		line, message string
	}{
		"hlo-sort-abort":            {nil, "// RUN: run_hlo_module %s --input_format=hlo --platform=cpu --run_test_hlo_passes=false --reference_platform=\n", "Check failed"},
		"hlo-dot-wrong":             {args("--compare"), "--reference_platform=Interpreter --rel_error_bound=0.001", "Mismatch count"},
		"iree-runtime-scatter-segv": {args("--oracle", "iree"), "// RUN: iree-run-module --module=module.vmfb", "EXEC @f"},
	} {
		t.Run(name, func(t *testing.T) {
			s, best := newSandbox(t), testenv.LoadCase(t, name).Best
			path := "bug" + filepath.Ext(best)
			s.run(exitOK, with(args("check", best, "--emit-test", path), test.flags...))
			s.contains(s.read(path), test.line)
			s.withStandIns()
			s.wantLit(path, false, test.message)
		})
	}
}

func TestEmitTestRefusesABadPath(t *testing.T) {
	s := newSandbox(t)
	words := with(s.withChain(4, ""), "--report", "report.md")
	s.write("in.py", "import jax\n")
	s.write("in.txt", "text\n")
	for path, message := range map[string]string{
		"in.hlo": "is the input or the output", "in.reduced.hlo": "is the input or the output", ".": "is a folder",
		"-": "the path of a file", "report.md": "name one file", "absent/test.py": "check that its folder exists",
	} {
		s.run(exitUsage, with(words, "--emit-test", path, "--", "./tool"), message)
	}
	s.run(exitUsage, args("check", "in.py", "--emit-test", "bug.hlo"), "is made of its IR repro")
	s.run(exitUsage, args("in.txt", "--emit-test", "bug.mlir", "--", "./tool"), "needs HLO or MLIR")
	if got := strings.Join(s.list("."), " "); got != "in.hlo in.py in.txt tool" {
		t.Errorf("the folder holds %s", got)
	}
}
