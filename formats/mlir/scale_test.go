package mlir

import (
	"fmt"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"opreduce/reduce"
)

// chain returns a function of n dependent ops, with a cosine and a sine far apart.
func chain(n int) string {
	var b strings.Builder
	b.WriteString("func.func @main(%v0: tensor<8x8xf32>) -> tensor<8x8xf32> {\n")
	for i := 1; i <= n; i++ {
		op := fmt.Sprintf("add %%v%d, %%v%d", i-1, i/2)
		if name, ok := map[int]string{n / 3: "cosine", 3 * n / 4: "sine"}[i]; ok {
			op = fmt.Sprintf("%s %%v%d", name, i-1)
		}
		fmt.Fprintf(&b, "  %%v%d = stablehlo.%s : tensor<8x8xf32>\n", i, op)
	}
	fmt.Fprintf(&b, "  return %%v%d : tensor<8x8xf32>\n}\n", n)
	return b.String()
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

// benchmarkReduction also reports the most memory that the process held.
func benchmarkReduction(b *testing.B, text string, words ...string) {
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		var most uint64
		for {
			select {
			case peak <- most:
			case <-done:
				return
			case <-time.After(10 * time.Millisecond):
				metrics.Read(samples)
				most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			}
		}
	}()
	defer close(done)
	for b.Loop() {
		if best, _ := reduceWith(b, reduce.Input{Text: text}, 4, containing(words...)); best.Size().Ops > 2+len(words) {
			b.Fatalf("%d ops are left", best.Size().Ops)
		}
	}
	b.ReportMetric(float64(len(text))/1e6, "input-MB")
	b.ReportMetric(float64(<-peak)/1e6, "peak-MB")
}

func BenchmarkOps(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) { benchmarkReduction(b, chain(n), ".cosine", ".sine") })
	}
}

func BenchmarkConstants(b *testing.B) { benchmarkReduction(b, weights(50, 5_000_000), "stablehlo.add") }
