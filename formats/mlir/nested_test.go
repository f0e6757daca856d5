package mlir

import (
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/reduce"
)

const configured = `#tile = #made.tile<{sizes = [4, 8], order = [1, 0], hint = "wide"}>
#chip = #made.chip<name = "a, b", unit = <kinds = [<K1>, <K2>, <K3>, <K4>], types = f64|f32|i8, banks = 32>, {slow, note = {by = "me"}}>
func.func @main(%x: tensor<4x8xf32, #tile>) -> tensor<4x8xf32, #tile> {
  %y = made.run %x {a = #chip, b = #chip, plan = #made.plan<steps = Tile width = [2, 1] lanes = 64>} : tensor<4x8xf32, #tile>
  return %y : tensor<4x8xf32, #tile>
}
`

func lacksRequiredParameter(text string) bool {
	return strings.Contains(text, "#made.tile") && !formattest.Containing("sizes =", "order =")(text) ||
		strings.Contains(text, "#made.chip") && !formattest.Containing("name =", "unit =", "types =")(text)
}

func TestNestedAttributesShrink(t *testing.T) {
	needed := formattest.Containing("made.run", "a = ", "<K3>", "f32|i8", "lanes = 64", "#made.tile")
	search := func(in reduce.Input) (text string, invalid int) {
		best, _ := reduceWhile(t, in, func(text string) bool {
			if lacksRequiredParameter(text) {
				invalid++
				return false
			}
			return needed(text)
		})
		return best.text, invalid
	}
	blind, wasted := search(reduce.Input{Text: configured})
	for _, want := range []string{
		`#made.chip<name = "a, b", unit = <kinds = [<K3>], types = f32|i8>>`, "#made.plan<lanes = 64>", "#made.tile<{sizes = [4, 8], order = [1, 0]}>",
	} {
		if !strings.Contains(blind, want) {
			t.Errorf("want %s in\n%s", want, blind)
		}
	}
	taught, invalid := search(reduce.Input{Text: configured, Rejects: func(c reduce.Candidate) bool { return lacksRequiredParameter(c.Text.String()) }})
	if taught != blind || wasted == 0 || invalid > 0 {
		t.Errorf("%d invalid candidates with a verifier and %d without; with it the result is\n%s", invalid, wasted, taught)
	}
}
