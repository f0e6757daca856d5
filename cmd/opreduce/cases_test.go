package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"opreduce/internal/cases"
	"opreduce/internal/testenv"
	"opreduce/job"
)

// quickCases hold one real failure for each oracle, two of XLA's GPU compiler and one of PyTorch.
var quickCases = []string{
	"hlo-async-convert", "mlir-tosa-pad-verifier", "iree-runtime-scatter-segv", "py-jax-complex-iota-abort",
	"gpu-scheduled-scatter-abort", "gpu-sharded-nccl-type", "py-torch-transformers-labels", "triton-console-reproducer",
}

// withCase copies a case's input in, and returns the arguments that a user would give.
func (s *sandbox) withCase(name string) (testenv.Case, []string) {
	s.Helper()
	c := testenv.LoadCase(s, name)
	if testenv.Venv(s, "python"); c.Tool == "mlir-opt" {
		testenv.MLIROpt(s)
	}
	if (name == "hlo-dot-wrong" || name == "nan-masked-softmax") && !c.Shows(c.Best) {
		s.Skip("this CPU does not have the bug")
	}
	input := filepath.Base(c.Input)
	if c.File == "" {
		s.write(input, testenv.Read(s, c.Input))
	} else if err := os.CopyFS(s.path("."), os.DirFS(filepath.Dir(c.Input))); err != nil {
		s.Fatal(err)
	}
	if name == "py-jax-project-segv" {
		s.suitProjectToCPU(c)
	}
	os.Setenv("JAX_PYTHON", testenv.Venv(s, "python")) // for the cases' commands
	if c.Python != "" {
		os.Setenv(c.Python, testenv.Interpreter(s, c.Python))
	}
	return c, append(args(input), c.UserArgs()...)
}

func (o outcome) callsToReach(ops int) int {
	for _, h := range o.History {
		if h.Ops <= ops {
			return h.Calls
		}
	}
	return math.MaxInt
}

func median(values []int) float64 {
	slices.Sort(values)
	return float64(values[(len(values)-1)/2]+values[len(values)/2]) / 2
}

func TestCases(t *testing.T) {
	t.Parallel()
	all, err := cases.All(testenv.Root("testdata", "cases"))
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[string]outcome{}
	for _, c := range all {
		t.Run(c.Name, func(t *testing.T) {
			if !slices.Contains(quickCases, c.Name) {
				testenv.Slow(t)
			}
			if testenv.Acceptance() { // one at a time, since it logs times
				outcomes[c.Name] = reduceCase(t, c.Name)
				return
			}
			t.Parallel()
			reduceCase(t, c.Name)
		})
	}
	if len(outcomes) < len(all)-2 { // two depend on the CPU
		return
	}
	var calls, mlirCalls []int
	logRatio, counted := 0.0, 0.0
	for _, c := range all {
		o, ran := outcomes[c.Name]
		if !ran {
			continue
		}
		if calls = append(calls, o.OracleCalls); c.Format == "mlir" {
			mlirCalls = append(mlirCalls, o.callsToReach(2*c.BestOps))
		}
		if c.Name != "mlir-conv-dynamic-type" {
			logRatio, counted = logRatio+math.Log(tokenRatio(t, c, o)), counted+1
		}
	}
	t.Logf("median calls %g, to twice the best in MLIR %g, tokens over best %.2f", median(calls), median(mlirCalls), math.Exp(logRatio/counted))
	if median(calls) > 80 || median(mlirCalls) > 40 || math.Exp(logRatio/counted) > 1.15 {
		t.Error("want at most 80, 40 and 1.15")
	}
}

func tokenRatio(t *testing.T, c cases.Case, o outcome) float64 {
	return float64(cases.Tokens(o.text)) / float64(cases.Tokens(testenv.Read(t, c.Best)))
}

func reduceCase(t *testing.T, name string) outcome {
	s := newSandbox(t)
	c, words := s.withCase(name)
	o := s.reduce(with(args("-j1"), words...)...)
	goal := 2 * c.BestOps
	if strings.Contains(o.text, "hal.executable.export") {
		goal += 4 // the best repros do without the export, subspan, load and store of a legal dispatch
	}
	near := o.callsToReach(goal)
	t.Logf("%d calls to twice the best, %d in all, %.1f s, %.2f of the best's tokens\n%s", near, o.OracleCalls, o.Seconds, tokenRatio(t, c.Case, o), o.text)
	if !c.Shows(s.path(o.Output)) {
		t.Error("the case's check rejects the result")
	}
	if near > 60 {
		t.Errorf("want at most %d ops within 60 calls", goal)
	}
	if name != "mlir-conv-dynamic-type" && tokenRatio(t, c.Case, o) > 1.5 {
		t.Error("want at most 1.5 times the best's tokens")
	}
	if c.Format == "python" {
		checkScript(s, o)
		logPace(s, c, o)
	}
	if c.Format == "python" && c.Python != "" && o.OracleCalls > 80 {
		t.Error("want at most 80 calls for a library's model or a project")
	}
	if o.CompileOnly && o.OracleCalls > 70 {
		t.Error("want at most 70 calls, since each compile for a GPU is slow")
	}
	if strings.HasPrefix(name, "iree-") && c.Command != "" && (o.OracleCalls > 70 || tokenRatio(t, c.Case, o) > 1.4) {
		t.Error("want at most 70 calls, and 1.4 times the best's tokens")
	}
	if c.Kind == "slow" { // it needs its long axis, and a second reduction would take as long again
		if o.OracleCalls > 80 {
			t.Error("want at most 80 calls, since each is slow")
		}
		return o
	}
	checkParticulars(s, name, o)
	if message, ok := loweredCases[name]; ok {
		checkLowered(s, o, message)
	}

	again := args(o.Output, "--no-lower", "-o", "again"+filepath.Ext(o.Output))
	if c.Command != "" {
		again = append(again, "--", o.Command)
	} else {
		again = append(again, c.UserArgs()...)
	}
	if second := s.reduce(again...); second.text != o.text || second.CommandReduced {
		t.Errorf("reducing the result again gives %s\n%s", second.Command, second.text)
	}
	return o
}

func checkScript(s *sandbox, o outcome) {
	if lines := regexp.MustCompile(`(?m)^.*\S`).FindAllString(o.text, -1); len(lines) > 15 || o.OracleCalls > 200 || strings.Contains(o.text, "opreduce") {
		s.Error("want at most 15 plain lines, in at most 200 calls")
	}
}

// logPace compares the times of a script's reduction with that of one plain run.
func logPace(s *sandbox, c testenv.Case, o outcome) {
	first := slices.IndexFunc(o.History, func(h job.Improvement) bool { return h.Bytes < o.Before.Bytes })
	if first < 0 || !testenv.Acceptance() {
		return
	}
	began := time.Now()
	s.exec(testenv.Interpreter(s, c.Python), filepath.Base(c.Input))
	run := time.Since(began).Seconds()
	s.Logf("the input runs for %.1f s; the first shorter result took %.1f times that, and the last %.1f", run, o.History[first].Seconds/run, o.Seconds/run)
}

var dimension = regexp.MustCompile(`[\[<,x](\d+)[\],x]`)

func checkParticulars(s *sandbox, name string, o outcome) {
	switch name {
	case "hlo-async-convert":
		s.contains(o.stderr, "signature: INTERNAL: The async-done expects", "conversion from HLO to StableHLO")
	case "gpu-sharded-nccl-type":
		s.contains(testenv.Read(s, testenv.Root("README.md")), o.text)
	case "hlo-dot-wrong":
		s.contains(o.text, "32800") // the next power of two below does not show the bug
		return
	case "triton-console-reproducer", "triton-warp-specialize-load":
		checkKernel(s, name, o)
		return // a matrix product has a least size
	case "mlir-conv-dynamic-type":
		if s.contains(o.text, "stablehlo.convolution", "stablehlo.add"); strings.Count(o.text, "func.func") != 1 {
			s.Error("want one function")
		}
	case "mlir-affine-pipeline-segv":
		if strings.Count(o.Command, ",") > 2 || o.Pass != "affine-loop-fusion" {
			s.Errorf("pass %q, command %s", o.Pass, o.Command)
		}
		s.contains(s.exec("sh", "-c", o.Command).stderr, "mlir::Operation::moveBefore")
		for _, alternative := range o.Alternatives {
			s.contains(s.exec("sh", "-c", alternative.Command).stderr, "mlir::Operation::moveBefore")
		}
	case "iree-dispatch-attention-fpe", "iree-local-reproducer-attention":
		if s.contains(o.text, "hal.executable.export @main", "func.func @main()", "hal.interface.binding.subspan"); strings.Contains(o.text, "unrealized") {
			s.Error("want a legal dispatch")
		}
		o.text = regexp.MustCompile(`target\(.*`).ReplaceAllString(o.text, "") // its limits are no dimensions
	case "iree-torch-embedding-bag-mode":
		s.contains(o.text, "torch.constant.int 1")
		s.contains(o.Pass, "convert-torch-to-linalg")
	}
	for _, m := range dimension.FindAllStringSubmatch(o.text, -1) {
		if size, _ := strconv.Atoi(m[1]); size > 4 && o.Format != "python" && !strings.Contains(name, "gpu-") {
			s.Errorf("a dimension of %d is left", size)
		}
	}
}

func TestLookalikes(t *testing.T) {
	testenv.Slow(t)
	files, _ := filepath.Glob(testenv.Root("testdata", "cases", "py-*", "lookalikes", "*"))
	for _, file := range files {
		name := filepath.Base(filepath.Dir(filepath.Dir(file)))
		t.Run(name+"/"+filepath.Base(file), func(t *testing.T) {
			s := newSandbox(t)
			c, _ := s.withCase(name)
			s.run(exitNotReproduced, with(args("check", "--like", "input.py", file), c.UserArgs()...), "does not show the bug")
		})
	}
	s := newSandbox(t)
	c, _ := s.withCase("py-tf-qr-mask")
	s.run(exitOK, args("check", "--like", "input.py", c.Best))
}

func TestInvalidInputThroughIREE(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	s.withCase("mlir-conv-dynamic-type")
	o := s.reduce("input.mlir", "--", "iree-compile", "--iree-hal-target-device=cuda", "input.mlir", "-o", "/dev/null")
	if s.contains(o.text, "stablehlo.convolution", "stablehlo.add"); o.After.Ops > 4 {
		t.Errorf("too large:\n%s", o.text)
	}
}

func TestPublicReports(t *testing.T) {
	t.Parallel()
	report := func(t *testing.T, name string) *sandbox {
		s := newSandbox(t)
		testenv.Venv(t, "python")
		s.write(name, testenv.Read(t, testenv.Shared(t, "reports", name)))
		return s
	}
	for _, name := range args("async-done.hlo", "async-done.mlir") {
		t.Run(name, func(t *testing.T) {
			s := report(t, name)
			o := s.reduce(name, "--expect", testenv.Shared(t, "reports", "async-done.log"))
			if s.contains(o.Signature, "The async-done expects the shape of output"); o.After.Bytes >= o.Before.Bytes || o.Oracle != "xla" {
				t.Errorf("%+v", o)
			}
		})
	}
	t.Run("transpose-outside-region", func(t *testing.T) {
		s := report(t, "transpose-outside-region.mlir")
		o := s.reduce("transpose-outside-region.mlir", "--", testenv.MLIROpt(t), "--allow-unregistered-dialect")
		if s.contains(o.text, "rng_bit_generator"); o.After.Ops > 8 {
			t.Errorf("too large:\n%s", o.text)
		}
	})
	t.Run("qr-sequence-mask", func(t *testing.T) {
		testenv.Slow(t)
		s := report(t, "qr-sequence-mask.py")
		o := s.reduce("qr-sequence-mask.py")
		s.contains(o.text, "qr", "sequence_mask")
		checkScript(s, o)
	})
	t.Run("where-compress", func(t *testing.T) {
		testenv.Slow(t)
		s := report(t, "where-compress.py")
		s.run(exitNotReproduced, args("where-compress.py"), "ran on the CPU")
		s.run(exitNotReproduced, args("where-compress.py", "--expect", testenv.Shared(t, "reports", "where-compress.stderr")),
			"expected: InternalError: Buffers have different size at runtime\n")
	})
}
