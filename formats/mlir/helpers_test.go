package mlir

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"opreduce/reduce"
)

func load(t testing.TB, text string) *program {
	t.Helper()
	p, _, err := Load(reduce.Input{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return p.(*program)
}

// reduceWith runs the whole search, and returns the result and the number of calls.
func reduceWith(t testing.TB, in reduce.Input, jobs int, fails func(text reduce.Text) bool) (*program, int) {
	t.Helper()
	p, passes, err := Load(in)
	if err != nil {
		t.Fatal(err)
	}
	var calls atomic.Int64
	best, err := reduce.Run(t.Context(), p, passes, func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		if calls.Add(1); fails(c.Text) {
			return reduce.Yes, nil
		}
		return reduce.No, nil
	}, reduce.Options{Jobs: jobs})
	if err != nil {
		t.Fatal(err)
	}
	return best.(*program), int(calls.Load())
}

// containing fails on the texts that have all the words.
func containing(words ...string) func(reduce.Text) bool {
	return func(text reduce.Text) bool {
		return !slices.ContainsFunc(words, func(word string) bool {
			return !slices.ContainsFunc(text, func(piece string) bool { return strings.Contains(piece, word) })
		})
	}
}

// weights returns a function that sums 2n constants of so many hex digits each,
// half of them resources.
func weights(n, digits int) string {
	t, data := fmt.Sprintf("tensor<%dxf32>", digits/8), strings.Repeat("0000803F", digits/8)
	var b strings.Builder
	b.Grow(2 * n * (digits + 1000))
	fmt.Fprintf(&b, "func.func @main(%%v0: %s) -> %[1]s {\n", t)
	for i := range 2 * n {
		literal := fmt.Sprintf("dense_resource<w%d>", i/2)
		if i%2 == 0 {
			literal = `dense<"0x` + data + `">`
		}
		fmt.Fprintf(&b, "  %%w%d = stablehlo.constant %s : %s\n  %%v%d = stablehlo.add %%v%[1]d, %%w%[1]d : %[3]s\n", i, literal, t, i+1)
	}
	fmt.Fprintf(&b, "  return %%v%d : %s\n}\n{-# dialect_resources: { builtin: {\n", 2*n, t)
	for i := range n {
		fmt.Fprintf(&b, "%sw%d: \"0x04000000%s\"\n", ","[:min(i, 1)], i, data)
	}
	b.WriteString("} } #-}\n")
	return b.String()
}
