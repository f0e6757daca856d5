package main

import (
	"strings"
	"testing"

	"opreduce/internal/testenv"
)

func TestFlagsThatDoNotGoTogether(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	input := s.withChain(8, "")
	for message, flags := range map[string][]string{
		"a factor above 1":             {"--slower-than", "1x"},
		"a time of 100ms or more":      {"--slower-than", "soon"},
		"the path of a Python":         {"--baseline", "absent/python"},
		"a command in quotes":          {"--baseline", " "},
		"--compare, --rtol and --atol": {"--nan", "--compare"},
		"--nan needs a reference":      {"--nan"},
		"a factor needs a reference":   {"--slower-than", "10x"},
		"--timeout has no use":         {"--slower-than", "1s", "--timeout", "5s"},
		"cannot be combined":           {"--slower-than", "1s", "--nan"},
		"the baseline cannot run":      {"--baseline", "absent-tool --flag"},
	} {
		s.run(exitUsage, with(with(input, flags...), "--", "./tool"), message)
	}
}

func TestRegressionBetweenCommands(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	input := s.withChain(8, "")
	s.write("tool", "#!/bin/sh\nif grep -q 'sine(' \"$1\"; then echo 'INTERNAL: cannot fuse' >&2; exit 1; fi\n")
	// The old tool has the bug too, unless a tanh is there.
	s.write("old", "#!/bin/sh\ngrep -q 'tanh(' \"$2\" || exec ./tool \"$2\"\n")
	o := s.reduce(with(input, "--baseline", "./old -O2 in.hlo", "--", "./tool")...)
	if s.contains(o.text, "sine(", "tanh("); o.After.Ops > 4 || o.BaselineCommand != "./old -O2 in.reduced.hlo" {
		t.Errorf("%s\n%s", o.BaselineCommand, o.text)
	}
	s.run(exitNotReproduced, with(args("check"), with(input, "--baseline", "./tool {}", "--", "./tool")...), "does not pass on the baseline either")

	// A triage's saved outcomes hold only for the baseline that they were made with.
	triage := with(args("triage", "--json"), input...)
	s.contains(s.run(exitOK, with(triage, "--baseline", "./old -O2", "--", "./tool")).stdout, `"fixed":false`)
	s.write("old", "#!/bin/sh\nexec ./tool \"$2\"\n")
	s.contains(s.run(exitOK, with(triage, "--baseline", "./old -O2", "--", "./tool")).stdout, `"passed"`)
}

func TestWrongNumbersBetweenCommands(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	input := s.withChain(8, "")
	s.write("old", "#!/bin/sh\necho 'f32=0.5'\n")
	for flag, value := range map[string]string{"--compare": "0.75", "--nan": "NAN"} {
		s.write("tool", "#!/bin/sh\nif grep -q 'sine(' \"$1\"; then echo 'f32="+value+"'; else echo 'f32=0.50001'; fi\n")
		if o := s.reduce(with(input, flag, "--baseline", "./old", "--", "./tool")...); o.After.Ops != 2 || !strings.Contains(o.text, "sine(") {
			t.Errorf("%s gave\n%s", flag, o.text)
		}
	}
}

func TestSlowCommandIsStoppedOnceItsVerdictIsKnown(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	input := s.withChain(8, "")
	s.write("tool", "#!/bin/sh\nif grep -q 'sine(' \"$1\"; then sleep 3600; fi\n")
	o := s.reduce(with(input, "--slower-than", "200ms", "--", "./tool")...)
	if s.contains(o.text, "sine("); o.After.Ops != 2 || o.Signature != "slow command" {
		t.Errorf("%s\n%s", o.Signature, o.text)
	}
	s.write("tool", "#!/bin/sh\nsleep 3600\n")
	s.run(exitUsage, with(input, "--slower-than", "200ms", "--", "./tool"), "as slow on an empty file")
}

func TestImportsCostNothing(t *testing.T) {
	t.Parallel()
	s, check := pythonSandbox(t, "import heavy\n"), args("check", "in.py", "--slower-than", "500ms")
	s.write("heavy.py", "import time\ntime.sleep(1.5)\n")
	s.run(exitNotReproduced, check, "not that slow")
	s.write("in.py", "import time\ntime.sleep(3600)\n")
	s.contains(s.run(exitOK, check).stdout, "slow script")
}

// XLA rewrites (a / b) / c as a / (b * c), and that product is too small for a float.
const underflow = `HloModule m
ENTRY main {
  p = f32[4] parameter(0)
  q = f32[4] parameter(1)
  tiny = f32[] constant(1e-25)
  scale = f32[4] broadcast(tiny), dimensions={}
  e = f32[4] exponential(p)
  t = f32[4] tanh(q)
  u = f32[4] add(e, t)
  w = f32[4] cosine(u)
  small = f32[4] multiply(w, scale)
  a = f32[4] sine(small)
  b = f32[4] abs(small)
  c = f32[4] tan(small)
  ratio = f32[4] divide(a, b)
  large = f32[4] divide(ratio, c)
  n = f32[4] negate(large)
  ROOT r = f32[4] add(n, e)
}
`

func TestNaNInAModule(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	testenv.Venv(t, "python")
	s.write("in.hlo", underflow)
	s.contains(s.run(exitOK, args("check", "in.hlo", "--nan"), "are not finite").stdout, "NaN or infinity")
	s.write("own.hlo", strings.Replace(underflow, "tanh(q)", "log(q)", 1))
	s.write("own.hlo", strings.Replace(s.read("own.hlo"), "1e-25", "1", 1))
	s.run(exitNotReproduced, args("check", "own.hlo", "--nan"), "the reference gives the same NaN")
	if !testenv.Acceptance() {
		return
	}
	o := s.reduce("in.hlo", "--nan", "-j1", "--report", "report.md")
	if strings.Count(o.text, "divide(") != 2 || o.After.Ops > 5 || o.Pass != "algsimp" || o.OracleCalls > 50 {
		t.Errorf("pass %q after %d calls:\n%s", o.Pass, o.OracleCalls, o.text)
	}
}

func TestResultThatCompilesNothingSaysSo(t *testing.T) {
	testenv.Slow(t)
	s := pythonSandbox(t, "import jax\nif jax.jit(jax.numpy.sin)(1.0) > 0:\n    raise ValueError('positive')\n")
	s.run(exitOK, args("in.py", "-j1"), "nothing is compiled in it any more", "--baseline")
}

func TestResultsAgainstAnotherVersion(t *testing.T) {
	testenv.Slow(t)
	s := pythonSandbox(t, "import jax\nprint(jax.jit(lambda x: jax.numpy.exp(x) / jax.numpy.exp(x))(-120.0))\n")
	s.write("in.hlo", "HloModule m\nENTRY e {\n  p = f32[] parameter(0)\n  c = f32[] constant(-120)\n  x = f32[] add(p, c)\n"+
		"  e = f32[] exponential(x)\n  ROOT r = f32[] divide(e, e)\n}\n")
	older, newer := testenv.Venv(t, "python"), testenv.NewestJAX(t)
	for _, file := range args("in.py", "in.hlo") {
		for flag, signature := range map[string]string{"--compare": "wrong result", "--nan": "NaN or infinity"} {
			s.contains(s.run(exitOK, args("check", file, flag, "--python", newer, "--baseline", older)).stdout, signature)
		}
		s.run(exitNotReproduced, args("check", file, "--nan", "--python", older, "--baseline", newer), "Its results are finite")
	}
}

func TestSlownessIsBookedToItsActivity(t *testing.T) {
	testenv.Slow(t)
	for script, signature := range map[string]string{
		"def f(x):\n    while True: x = x + 1\njax.jit(f)(1.0)":                                         "slow compile",
		"jax.jit(lambda x: jax.lax.while_loop(lambda x: x < 2, jax.numpy.sin, x))(1.0)":                 "slow run",
		"import tensorflow as tf\ntf.function(lambda: tf.while_loop(lambda x: x < 2, tf.sin, [1.0]))()": "slow compile or run",
	} {
		s := pythonSandbox(t, "import jax\n"+script+"\n")
		if got := s.run(exitOK, args("check", "in.py", "--slower-than", "3s")).stdout; got != signature+"\n" {
			t.Errorf("%s\ngave %s", script, got)
		}
	}
}
