package hlo

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"opreduce/reduce"
)

// chain returns a module of about n ops, each of which needs the one before. One
// is a cosine. Each of the weights is a constant with that many elements.
func chain(n int, weights ...int) string {
	var b strings.Builder
	b.Grow(200*n + 5*len(weights)*slices.Max(append(weights, 0)))
	b.WriteString("HloModule chain\n\nENTRY main {\n  x0 = f32[8]{0} parameter(0)\n")
	for i := 1; i < n; i++ {
		switch {
		case i == n/3:
			fmt.Fprintf(&b, "  x%d = f32[8]{0} cosine(x%d)\n", i, i-1)
		case i <= len(weights):
			fmt.Fprintf(&b, "  w%d = f32[%d]{0} constant({%s1})\n", i, weights[i-1], strings.Repeat("0.5, ", weights[i-1]-1))
			fmt.Fprintf(&b, "  x%d = f32[8]{0} custom-call(x%d, w%d), custom_call_target=\"layer\"\n", i, i-1, i)
		default:
			fmt.Fprintf(&b, "  x%d = f32[8]{0} add(x%d, x%d), metadata={op_name=\"layer%d/add\"}\n", i, i-1, i/2, i)
		}
	}
	b.WriteString("}\n")
	return b.String()
}

// opcodeAt puts one cosine among n ops.
func opcodeAt(i, n int) string {
	if i == n/3 {
		return "cosine"
	}
	return "tanh"
}

// fusions returns a scheduled module of about n ops, in which every fusion gives a result.
func fusions(n int) string {
	var callees, entry strings.Builder
	var results []string
	n /= 3
	for i := range n {
		fmt.Fprintf(&callees, "fused%d {\n  p = f32[8] parameter(0)\n  ROOT r = f32[8] %s(p)\n}\n", i, opcodeAt(i, n))
		fmt.Fprintf(&entry, "  x%d = f32[8] fusion(x%d), kind=kLoop, calls=fused%d\n", i+1, i/2, i)
		results = append(results, fmt.Sprint("x", i+1))
	}
	return fmt.Sprintf("HloModule m, is_scheduled=true\n%sENTRY main {\n  x0 = f32[8] parameter(0)\n%s  ROOT t = %s tuple(%s)\n}\n",
		&callees, &entry, tupleText(n), strings.Join(results, ", "))
}

// wideLoop returns a module of about n ops, nearly all in a loop with a long state.
func wideLoop(n int) string {
	var body strings.Builder
	var results []string
	n /= 2
	for i := range n {
		fmt.Fprintf(&body, "  x%d = f32[8] get-tuple-element(p), index=%d\n  y%d = f32[8] %s(x%d)\n", i, i, i, opcodeAt(i, n), i)
		results = append(results, fmt.Sprint("y", i))
	}
	return fmt.Sprintf(`body { p = %[1]s parameter(0) %[2]s ROOT t = %[1]s tuple(%[3]s) }
		condition { p = %[1]s parameter(0) ROOT c = pred[] constant(false) }
		ENTRY main { p = %[1]s parameter(0) ROOT w = %[1]s while(p), condition=condition, body=body }`,
		tupleText(n), &body, strings.Join(results, ", "))
}

func tupleText(n int) string { return "(" + strings.Repeat("f32[8], ", n-1) + "f32[8])" }

func hasCosine(text string) bool { return strings.Contains(text, "cosine") }

func TestLongChain(t *testing.T) {
	result, calls := reduceWhile(t, reduce.Input{Text: chain(4096)}, hasCosine)
	if result.Size().Ops != 2 || calls > 30 {
		t.Errorf("%d calls gave\n%s", calls, textOf(result))
	}
}

func TestHugeConstantsGoFirst(t *testing.T) {
	var lengths []int
	reduceWhile(t, reduce.Input{Text: chain(30, 10_000, 10_000)}, func(text string) bool {
		lengths = append(lengths, len(text))
		return hasCosine(text)
	})
	if lengths[0] > 5000 {
		t.Errorf("the candidates' lengths are %v", lengths)
	}
}

func BenchmarkOps(b *testing.B) {
	for _, kind := range []struct {
		name string
		make func(n int) string
	}{{"chain", func(n int) string { return chain(n) }}, {"fusions", fusions}, {"loop", wideLoop}} {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", kind.name, n), func(b *testing.B) { benchmark(b, kind.make(n)) })
		}
	}
}

func BenchmarkConstants500MB(b *testing.B) {
	benchmark(b, chain(1000, slices.Repeat([]int{1_000_000}, 100)...))
}

// benchmark reduces with an instant oracle and four jobs.
func benchmark(b *testing.B, text string) {
	for b.Loop() {
		start, passes := load(b, reduce.Input{Text: text})
		result, err := reduce.Run(b.Context(), start, passes, func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
			return verdict(slices.ContainsFunc(c.Text, hasCosine)), nil
		}, reduce.Options{Jobs: 4})
		if err != nil || result.Size().Ops != 2 {
			b.Fatalf("%d ops are left: %v", result.Size().Ops, err)
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(len(text))/1e6, "input-MB")
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
