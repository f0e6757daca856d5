package hlo

import (
	"fmt"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/reduce"
)

// chain returns a module of about n ops, each of which needs the one before. One
// is a cosine. Each of the weights is a constant with that many elements.
func chain(n int, weights ...int) string {
	var b strings.Builder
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

func hasCosine(text string) bool { return strings.Contains(text, "cosine") }

func TestLongChain(t *testing.T) {
	result, calls := reduceWhile(t, reduce.Input{Text: chain(4096)}, hasCosine)
	if result.Size().Ops != 2 || calls > 30 {
		t.Errorf("%d calls gave\n%s", calls, formattest.Text(result))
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
