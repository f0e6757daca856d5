package main

import (
	"strings"
	"testing"

	"opreduce/internal/testenv"
)

func checkKernel(s *sandbox, name string, o outcome) {
	pass := map[string]string{
		"triton-console-reproducer":   "tritongpu-optimize-thread-locality",
		"triton-warp-specialize-load": "nvgpu-warp-specialization",
	}[name]
	if ratio := tokenRatio(s.TB.(*testing.T), testenv.LoadCase(s, name).Case, o); ratio > 1.4 || o.Pass != pass || !o.Verified {
		s.Errorf("%.2f of the best's tokens, pass %q, verified %t", ratio, o.Pass, o.Verified)
	}
	if strings.Contains(o.text, "tt.addptr") || strings.Contains(o.text, "tt.return %") {
		s.Error("want a kernel with no pointer arithmetic and no result")
	}
}

func TestTritonOracle(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	s.write("sound.ttgir", testenv.Read(t, testenv.Root("formats", "mlir", "testdata", "triton", "softmax.ttgir")))
	s.write("sound.ttir", testenv.Read(t, testenv.Root("formats", "mlir", "testdata", "triton", "softmax.ttir")))
	s.write("console.log", strings.ReplaceAll(testenv.Read(t, testenv.LoadCase(t, "triton-console-reproducer").Input), "\n", "\r\n"))
	check := args("check", "--python", testenv.Torch(t))
	s.run(exitOK, with(check, "console.log"), "using the triton oracle", "--num_ctas=2", "isWarpLocal")
	s.run(exitNotReproduced, with(check, "sound.ttgir"), "compiled for sm_90")
	s.run(exitNotReproduced, with(check, "sound.ttir", "--target", "mi300x"), "compiled for mi300x")
	s.run(exitUsage, with(check, "sound.ttir", "--target", "adreno"), "Triton does not know a GPU called adreno")
	s.run(exitUsage, with(check, "sound.ttir", "--oracle-arg", "num_wraps=8"), "Triton has no option num_wraps")
	s.run(exitUsage, args("check", "sound.ttir", "--python", testenv.Venv(t, "python")), "pip install triton")
}

func TestTritonScriptReducesWithoutAGPU(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	s.write("attention.py", testenv.Read(t, "testdata/triton/attention.py"))
	o := s.reduce("attention.py", "--target", "h100", "--python", testenv.Torch(t), "-j1")
	_, kernel, _ := strings.Cut(o.text, "@")
	s.contains(testenv.Read(t, testenv.Root("docs", "repros.md")), "@"+kernel)
	if o.OracleCalls > 70 || o.Pass != "nvgpu-warp-specialization" {
		t.Errorf("%d calls, pass %q", o.OracleCalls, o.Pass)
	}
	s.contains(s.exec("sh", "-c", o.Command).stderr, "unsupported load type for producer commit")
}

func TestTritonFrontEndErrorReduces(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	s.write("quantize.py", testenv.Read(t, "testdata/triton/quantize.py"))
	words := args("quantize.py", "--python", testenv.Torch(t))
	s.run(exitUsage, words, "--target h100")
	o := s.reduce(with(words, "--target", "a100", "-j1")...)
	s.contains(o.text, "def kernel(X, W):\n    tl.store(X, tl.load(W).to(tl.float8e4nv))\n", `dict(X="*fp16", W="*fp32")`)
	if o.OracleCalls > 70 {
		t.Errorf("%d calls", o.OracleCalls)
	}
}
