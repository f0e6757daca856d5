package bisect

import (
	"strings"
	"testing"

	"opreduce/formats"
	"opreduce/input"
	"opreduce/oracle"
)

func TestWhatIsInstalledForARelease(t *testing.T) {
	script := func(text string) input.Input { return input.Input{Format: formats.Python, Text: text} }
	command := func(words ...string) oracle.Spec { return oracle.Spec{Kind: oracle.Command, Args: words} }
	const iree = "iree-base-compiler==7 iree-base-runtime==7 numpy ml-dtypes"
	for _, test := range []struct {
		given string
		in    input.Input
		spec  oracle.Spec
		want  string
	}{
		{"", script("import os, jax.numpy as jnp"), oracle.Spec{}, "jax==7 jaxlib<=7"},
		{"", script("def f():\n    from flax import nnx"), oracle.Spec{}, "jax==7 jaxlib<=7"},
		{"", script("import tensorflow as tf"), oracle.Spec{}, "tensorflow-cpu==7"},
		{"", script("import torch\nimport iree.turbine"), oracle.Spec{}, iree},
		{"PyTorch", script("import torch\nimport iree.turbine"), oracle.Spec{}, "torch==7 numpy setuptools"},
		{"jax[cuda12]", script(""), oracle.Spec{}, "jax[cuda12]==7 jaxlib<=7"},
		{"keras", script("import torch"), oracle.Spec{}, "keras==7"},
		{"", script("import torch\nimport triton.language as tl"), oracle.Spec{}, "triton==7 numpy setuptools"},
		{"", input.Input{Format: formats.HLO}, oracle.Spec{Kind: oracle.XLA}, "jax==7 jaxlib<=7"},
		{"", input.Input{Format: formats.MLIR}, command("env", "A=1", "/x/iree-opt", "{}"), iree},
		{"", input.Input{Format: formats.MLIR}, command("mlir-opt", "{}"), ""},
		{"", script("import jaxtyping"), oracle.Spec{}, ""},
	} {
		got := ""
		if s, err := chooseSubject(test.given, &test.in, test.spec, map[string]string{"tensorflow-cpu": "2.21.0"}); err == nil {
			got = strings.Join(s.requirements("7"), " ")
		}
		if got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
