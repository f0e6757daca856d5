package python_test

import (
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/reduce"
)

func TestEdits(t *testing.T) {
	const jax = "import jax\nimport jax.numpy as jnp\n"
	const triton = "import triton\nimport triton.language as tl\n@triton.jit\n"
	tests := []struct {
		name, pass   string
		level        int
		chosen       []int // nil for all
		script, want string
		record       bool
	}{
		{
			name: "a cut value becomes an argument of every call", pass: "cut", chosen: []int{1},
			script: jax + "def net(p):\n    s = jnp.sin(p)\n    c = jnp.cos(s)\n    return jnp.tan(c)\n" +
				"args = (jnp.zeros(3),)\nnet(*args)\nfast = jax.jit(net)\nfast(*args)\n",
			want: jax + "def net(p, t0):\n    s = jnp.sin(p)\n    return (jnp.tan(t0), s)\n" +
				"args = (jnp.zeros(3), jnp.ones(3))\nnet(*args)\nfast = jax.jit(net)\nfast(*args)",
		},
		{
			name: "a nested call is an op", pass: "cut", chosen: []int{1},
			script: jax + "@jax.jit\ndef net(p):\n    return jnp.sin(p) + 1\nnet(jnp.zeros(3))\n",
			want:   jax + "@jax.jit\ndef net(p):\n    t0 = jnp.sin(p)\n    return t0\nnet(jnp.zeros(3))",
		},
		{
			name: "an op that a statement repeats", pass: "repeated ops",
			script: jax + "@jax.jit\ndef net(p):\n    return jnp.exp(p) / jnp.exp(p) + jnp.sin(p)\nnet(jnp.zeros(3))\n",
			want:   jax + "@jax.jit\ndef net(p):\n    t0 = jnp.exp(p)\n    return t0 / t0 + jnp.sin(p)\nnet(jnp.zeros(3))",
		},
		{
			name: "a tensor that a call repeats", pass: "repeated tensors", record: true,
			script: jax + "def net(p, q):\n    return p * q\njax.jit(net)(jnp.ones((2, 3)), jnp.ones((2, 3)))\n",
			want:   jax + "def net(p, q):\n    return p * q\nt0 = jnp.ones((2, 3))\njax.jit(net)(t0, t0)",
		},
		{
			name: "an op of lax keeps its dimension numbers", pass: "elements", level: 1, record: true,
			script: jax + "def net(p):\n    return jax.lax.dot_general(p, p, (((), ()), ((), ())), preferred_element_type=jnp.float32)\njax.jit(net)(jnp.ones(3))\n",
			want:   jax + "def net(p):\n    return jax.lax.dot_general(p, p, (((), ()), ((), ())))\njax.jit(net)(jnp.ones(3))",
		},
		{
			name: "a list of one size becomes a number", pass: "spellings",
			script: "import torch\ndef net(p):\n    return torch.avg_pool1d(p, (2,), [3], (0, 0))\ntorch.compile(net)(torch.ones(1, 4))\n",
			want:   "import torch\ndef net(p):\n    return torch.avg_pool1d(p, 2, 3, (0, 0))\ntorch.compile(net)(torch.ones(1, 4))",
		},
		{
			name: "bypass across a cast", pass: "bypass across types", chosen: []int{1},
			script: jax + "def net(p):\n    s = jnp.sin(p)\n    c = s.astype(jnp.int8)\n    return -c\njax.jit(net)(jnp.zeros(3))\n",
			want:   jax + "def net(p):\n    s = jnp.sin(p)\n    return -s\njax.jit(net)(jnp.zeros(3))",
		},
		{
			name: "docstrings, annotations and dead definitions", pass: "unused code",
			script: "'''Doc.'''\nimport os, sys\ndef dead(): return dead()\ndef live(n: int) -> int:\n    return n  # why\nsys.exit(live(1))\n",
			want:   "import sys\ndef live(n):\n    return n\nsys.exit(live(1))",
		},
		{
			name: "code that never ran", pass: "unused code", record: true,
			script: "total = 1\nif total > 2:\n    print(total)\nelse:\n    print(-total)\n",
			want:   "total = 1\nif total > 2:\n    pass\nelse:\n    print(-total)",
		},
		{
			name: "what ends a loop stays", pass: "statements", level: 1,
			script: "n = 3\nwhile n:\n    print('tick')\n    n -= 1\n",
			want:   "n = 3\nwhile n:\n    n -= 1",
		},
		{
			name: "blocks", pass: "unwrap",
			script: "try:\n    with open('f'):\n        for item in [7, 8]:\n            if item:\n                print(item)\nexcept OSError:\n    pass\n",
			want:   "item = 7\nprint(item)",
		},
		{
			name: "calls become what they gave", pass: "recorded values", record: true,
			script: "def width(depth):\n    return 4 * depth\nprint(width(3))\n",
			want:   "print(12)",
		},
		{
			name: "unused and constant parameters", pass: "parameters",
			script: "def scale(value, unused, by=2):\n    return value * by\nscale(input(), 0)\nscale(1, unused=5)\n",
			want:   "def scale(value):\n    return value * 2\nscale(input())\nscale(1)",
		},
		{
			name: "a kernel keeps what makes a constant of a parameter", pass: "unused code",
			script: triton + "def k(p: int, N: tl.constexpr):\n    tl.store(p, N)\nk[1,](0, 4)\n",
			want:   triton + "def k(p, N: tl.constexpr):\n    tl.store(p, N)\nk[1,](0, 4)",
		},
		{
			name: "a kernel's unused parameters leave its launches and signatures", pass: "kernel constants",
			script: triton + "def k(n, p, B: tl.constexpr=2):\n    tl.store(p, 1)\nk[1,](3, 0, B=4, num_warps=8)\n" +
				"triton.compiler.ASTSource(k, {'n': 'i32', 'p': '*i32', 'B': 'constexpr'}, dict(B=4))\n",
			want: triton + "def k(p):\n    tl.store(p, 1)\nk[1,](0, num_warps=8)\ntriton.compiler.ASTSource(k, {'p': '*i32'}, dict())",
		},
		{
			name: "a kernel's loop", pass: "unwrap",
			script: triton + "def k(p):\n    for i in tl.static_range(2, 8):\n        tl.store(p, i)\nk[1,](0)\n",
			want:   triton + "def k(p):\n    i = 2\n    tl.store(p, i)\nk[1,](0)",
		},
		{
			name: "nested helpers", pass: "inline functions",
			script: "def inner(n):\n    print(n)\n    return n + 1\ndef outer(m):\n    return inner(m) * 2\nexit(outer(4))\n",
			want:   "print(4)\nexit((4 + 1) * 2)",
		},
		{
			name: "an object that is called", pass: "inline functions", record: true,
			script: "class Scale:\n    by = 2\n    def __call__(self, n):\n        return self.by * n\nlayer = Scale()\nprint(layer(3))\n",
			want:   "class Scale:\n    by = 2\nlayer = Scale()\nprint(layer.by * 3)",
		},
		{
			name: "a class that is only called", pass: "classes", level: 2,
			script: "class Negate:\n    def forward(self, n):\n        return -n\nNegate()(1)\n",
			want:   "def Negate(n):\n    return -n\nNegate(1)",
		},
		{
			name: "a method that needs no object", pass: "classes", level: 4,
			script: "class Trainer:\n    def step(self, n):\n        return -n\nTrainer().step(1)\n",
			want:   "def t0(n):\n    return -n\nt0(1)",
		},
		{
			name: "a test case", pass: "classes", level: 3,
			script: "import unittest\nclass Case(unittest.TestCase):\n    def setUp(self):\n        print(1)\n" +
				"    def test_it(self):\n        print(2)\nunittest.main()\n",
			want: "print(1)\nprint(2)",
		},
		{
			name: "an axis that is given by position", pass: "unit dimensions", chosen: []int{0}, record: true,
			script: jax + "def net(p):\n    return jnp.cumsum(p, 1)\njax.jit(net)(jnp.ones((1, 3)))\n",
			want:   jax + "def net(p):\n    return jnp.cumsum(p, 0)\njax.jit(net)(jnp.ones(3))",
		},
		{
			name: "general functions become their special cases", pass: "spellings",
			script: jax + "def net(p):\n    q = jnp.einsum('ij,jk', p, p)\n" +
				"    return jax.lax.conv_general_dilated(q, q, (), 'SAME', feature_group_count=1)\njax.jit(net)(jnp.zeros((3, 3)))\n",
			want: jax + "def net(p):\n    q = jnp.matmul(p, p)\n    return jax.lax.conv(q, q, (), 'SAME')\njax.jit(net)(jnp.zeros((3, 3)))",
		},
		{
			name: "single-use names", pass: "inline names",
			script: "first = input()\nsecond = first.strip()\nboth = second + second\nunused = print(both)\n",
			want:   "second = input().strip()\nprint(second + second)",
		},
		{
			name: "reassigned and non-ASCII names", pass: "names",
			script: "def größe(länge):\n    länge = länge + 1\n    länge = länge * 2\n    return länge\nwert = größe(1)\nprint('ü', wert)\n",
			want:   "def f(x):\n    v0 = x + 1\n    v1 = v0 * 2\n    return v1\na = f(1)\nprint('ü', a)",
		},
		{
			name: "the #! line stays", pass: "layout",
			script: "#!/usr/bin/env python3\n# coding: latin-1\nprint( \"é\" )\n",
			want:   "#!/usr/bin/env python3\nprint(\"é\")",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			in := reduce.Input{Text: test.script}
			if test.record {
				in = recorded(t, test.script)
			}
			p, passes := load(t, in)
			edits, chosen := named(t, p, passes, test.pass, test.level), test.chosen
			for i := 0; test.chosen == nil && i < len(edits.Weights); i++ {
				chosen = append(chosen, i)
			}
			next := edits.Apply(chosen)
			if next == nil {
				t.Fatal("declined")
			}
			if got := code(formattest.Text(next)); got != test.want {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}

func TestAPrintedMismatchGetsAnAssertion(t *testing.T) {
	t.Parallel()
	p, passes := load(t, reduce.Input{Clues: reduce.Clues{WrongResult: true}, Text: `import jax
import jax.numpy as jnp

@jax.jit
def net(p):
    return jnp.sin(p) + isinstance(p, jax.core.Tracer)

print(net(jnp.zeros(3)))
`})
	result, _ := search(t, p, passes, formattest.Containing("@jax.jit", "+ isinstance(", ", jax.core.Tracer)"))
	if log, _ := run(t, result); !strings.Contains(log, "Mismatched elements") {
		t.Errorf("the result shows no mismatch:\n%s\n%s", result, log)
	}
}
