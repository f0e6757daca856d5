package mlir

import (
	"fmt"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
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

// reduceWhile runs the whole search, and returns the result and the number of calls.
func reduceWhile(t testing.TB, in reduce.Input, fails func(text string) bool) (*program, int) {
	t.Helper()
	p, passes, err := Load(in)
	if err != nil {
		t.Fatal(err)
	}
	best, calls := formattest.Search(t, p, passes, fails)
	return best.(*program), calls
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
