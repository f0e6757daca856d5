package mlir

import (
	"strings"
	"testing"

	"opreduce/reduce"
)

func TestDynamicSizesGoOnlyIfTheVerifierAgrees(t *testing.T) {
	const input = `func.func @main(%a: tensor<?x4xf32>, %n: index) -> tensor<?x4xf32> {
  %0 = tensor.empty(%n) : tensor<?x4xf32>
  %1 = arith.addf %a, %0 : tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}
`
	verify := verifier(t, "iree")
	for name, test := range map[string]struct {
		rejects   func(reduce.Candidate) bool
		isDynamic bool
	}{
		"a real verifier":  {func(c reduce.Candidate) bool { return verify(c.Text.String()) != "" }, false},
		"one that rejects": {func(reduce.Candidate) bool { return true }, true},
		"none":             {nil, true},
	} {
		best, _ := reduceWhile(t, reduce.Input{Text: input, Rejects: test.rejects}, func(text string) bool {
			return strings.Contains(text, "arith.addf") && strings.Contains(text, "tensor.empty")
		})
		if text := best.Candidate().Text.String(); strings.Contains(text, "?") != test.isDynamic || verify(text) != "" {
			t.Errorf("with %s, got\n%s%s", name, text, verify(text))
		}
	}
}
