package main

import (
	"testing"

	"opreduce/internal/testenv"
)

const tosaPool = `func.func @main(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32> {
  %0 = tosa.avg_pool2d %x {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}
`

func TestUpstreamDialectsAreVerifiedBehindATest(t *testing.T) {
	s, opt := newSandbox(t), testenv.MLIROpt(t)
	s.write("in.mlir", tosaPool)
	o := s.reduce("in.mlir", "--python", "/bin/false", "--test", "grep -q avg_pool2d")
	if s.succeed(opt, o.Output); !o.Verified {
		t.Errorf("not verified:\n%s", o.stderr)
	}
}

func TestAnotherFailureThanTheFileSuggests(t *testing.T) {
	s := newSandbox(t)
	testenv.Venv(t, "iree-compile")
	s.write("in.mlir", "func.func @main() {\n  return %undefined : f32\n}\n"+
		`{-# external_resources: {mlir_reproducer: {pipeline: "builtin.module(cse)"}} #-}`)
	s.run(exitOK, args("check", "in.mlir"), "may not be your failure", "opreduce in.mlir -- mlir-opt --run-reproducer in.mlir")
}
