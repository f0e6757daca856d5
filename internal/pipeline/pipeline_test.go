package pipeline

import (
	"slices"
	"testing"
)

const nested = `builtin.module(inline{op-pipelines=func.func(cse,sccp)}, func.func(cse, any(print{label="a,}b"})),symbol-dce)`

func TestPasses(t *testing.T) {
	for pipeline, want := range map[string][]string{
		nested:               {"inline{op-pipelines=func.func(cse,sccp)}", "cse", `print{label="a,}b"}`, "symbol-dce"},
		"cse,func.func(gvn)": {"cse", "gvn"},
		"builtin.module()":   nil,
		`a(b{c="d`:           {`a(b{c="d`},
	} {
		if got := Passes(pipeline); !slices.Equal(got, want) {
			t.Errorf("Passes(%s) = %q, want %q", pipeline, got, want)
		}
	}
}

func TestWithout(t *testing.T) {
	for _, c := range []struct {
		pipeline string
		drop     []int
		want     string
	}{
		{nested, nil, nested},
		{nested, []int{0, 2}, "builtin.module(func.func(cse),symbol-dce)"},
		{nested, []int{0, 1, 2}, "builtin.module(symbol-dce)"},
		{nested, []int{0, 1, 2, 3}, "builtin.module()"},
		{"cse,func.func(gvn)", []int{0, 1}, ""},
	} {
		if got := Without(c.pipeline, c.drop); got != c.want {
			t.Errorf("Without(%s, %v) = %s, want %s", c.pipeline, c.drop, got, c.want)
		}
	}
}
