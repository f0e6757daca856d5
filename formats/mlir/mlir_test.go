package mlir

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/formats/internal/graph"
	"opreduce/internal/testenv"
	"opreduce/reduce"
)

func TestReducesToCanonicalText(t *testing.T) {
	const want = `func.func @main(%arg0: tensor<f32>) {
  %0 = stablehlo.tanh %arg0 : tensor<f32>
  return
}
`
	for _, name := range []string{"mlir-conv-dynamic-type", "iree-cuda-fp8-truncf"} {
		input := testenv.Read(t, testenv.LoadCase(t, name).Input)
		best, calls := reduceWhile(t, reduce.Input{Text: input}, formattest.Containing("stablehlo.tanh"))
		if best.text != want || calls > 30 {
			t.Errorf("%s, after %d calls:\n%s", name, calls, best.text)
		}
		if again, _ := reduceWhile(t, reduce.Input{Text: best.text}, formattest.Containing("stablehlo.tanh")); again.text != best.text {
			t.Errorf("%s changes again:\n%s", name, again.text)
		}
	}
}

func codes(p *program, want func(graph.Op) bool) (names []string) {
	for _, op := range p.Graph().Ops {
		if want(op) {
			names = append(names, op.Code)
		}
	}
	return names
}

func all(graph.Op) bool { return true }

func TestPinnedOpsStay(t *testing.T) {
	input := testenv.Read(t, testenv.LoadCase(t, "mlir-conv-dynamic-type").Input)
	clues := reduce.Clues{Invalid: true, Places: []reduce.Place{{Line: 6, Column: 24}, {Line: 3, Column: 5}}}
	best, _ := reduceWhile(t, reduce.Input{Text: input, Clues: clues, Keep: regexp.MustCompile(`%11 = stablehlo.tanh`)}, formattest.Containing())
	if got := codes(best, all); !slices.Equal(got, []string{"func.func", "stablehlo.convolution", "stablehlo.add", "stablehlo.tanh"}) {
		t.Errorf("left %v", got)
	}
}

func TestStrayUseKeepsItsDefinition(t *testing.T) {
	input := testenv.Read(t, testenv.Shared(t, "reports", "transpose-outside-region.mlir"))
	clues := reduce.Clues{Invalid: true, Places: []reduce.Place{{Line: 62, Column: 33}}}
	best, _ := reduceWhile(t, reduce.Input{Text: input, Clues: clues}, formattest.Containing())
	if got := codes(best, all); !slices.Equal(got, []string{"func.func", "stablehlo.rng_bit_generator", "func.func", "stablehlo.transpose"}) ||
		!strings.Contains(best.text, "%0:2 = ") || !strings.Contains(best.text, "(%0#0)") {
		t.Errorf("left\n%s", best.text)
	}
}

func TestLocationsLeadToSuspects(t *testing.T) {
	in := reduce.Input{Text: testenv.Read(t, "testdata/syntax.mlir"), Clues: reduce.Clues{Places: []reduce.Place{{File: "/src/g.py", Line: 9, Column: 3}}}}
	p, _, _ := Load(in)
	if got := codes(p.(*program), func(op graph.Op) bool { return op.Mark&graph.Suspect != 0 }); !slices.Equal(got, []string{"made.generic"}) {
		t.Errorf("suspects: %v", got)
	}
}

func TestNamedOpKeepsItsConstants(t *testing.T) {
	const input = `func.func @main(%x: f32) -> f32 {
  %two = arith.constant 2 : index
  %stride = arith.muli %two, %two : index
  %y = math.exp %x : f32
  %z = made.window %y, %stride : (f32, index) -> f32
  return %z : f32
}`
	best, _ := reduceWhile(t, reduce.Input{Text: input, Clues: reduce.Clues{Message: "failed to legalize 'made.window'"}}, formattest.Containing("made.window"))
	if got := codes(best, all); !slices.Equal(got, []string{"func.func", "arith.constant", "arith.muli", "made.window", "return"}) {
		t.Errorf("left %v", got)
	}
}

func TestCountersSteer(t *testing.T) {
	const input = `func.func @main(%x: f32) -> f32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%a = %x, %i = %zero) : (f32, i32) -> (i32, f32) {
    %go = arith.cmpi slt, %i, %one : i32
    scf.condition(%go) %i, %a : i32, f32
  } do {
  ^bb0(%j: i32, %b: f32):
    %c = math.exp %b : f32
    %k = arith.addi %j, %one : i32
    scf.yield %c, %k : f32, i32
  }
  return %r#1 : f32
}`
	got := codes(load(t, input), func(op graph.Op) bool { return op.Steers })
	if !slices.Equal(got, []string{"arith.constant", "arith.constant", "arith.cmpi", "arith.addi"}) {
		t.Errorf("steering: %v", got)
	}
}

func TestCalleeThatStepsACounterSteers(t *testing.T) {
	const input = `func.func @main(%n: tensor<i32>) {
  %r = stablehlo.while(%i = %n) : tensor<i32> cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %j = func.call @next(%i) : (tensor<i32>) -> tensor<i32>
    stablehlo.return %j : tensor<i32>
  }
  return
}
func.func private @next(%i: tensor<i32>) -> tensor<i32> {
  %j = stablehlo.add %i, %i : tensor<i32>
  %unrelated = stablehlo.negate %j : tensor<i32>
  return %j : tensor<i32>
}`
	got := codes(load(t, input), func(op graph.Op) bool { return op.Steers })
	if !slices.Equal(got, []string{"stablehlo.compare", "func.call", "func.func", "stablehlo.add"}) {
		t.Errorf("steering: %v", got)
	}
}

func TestOriginsSurviveEdits(t *testing.T) {
	const input = `func.func @main(%x: tensor<8xf32>, %n: index, %y: tensor<8xf32>) -> tensor<8xf32> {
  %a = stablehlo.tanh %x : tensor<8xf32>
  %b = stablehlo.power %a, %y : tensor<8xf32>
  return %b : tensor<8xf32>
}`
	text, values := load(t, input).Expose()
	if !slices.Equal(values, []int{0, 2, 3, 4}) || !strings.Contains(text.String(), "return %x, %y, %a, %b :") {
		t.Errorf("values %v of\n%s", values, text)
	}
	best, _ := reduceWhile(t, reduce.Input{Text: input}, func(text string) bool {
		m := regexp.MustCompile(`power (%\w+), (%\w+)`).FindStringSubmatch(text)
		return m != nil && m[1] != m[2] && !strings.Contains(text, "tanh "+m[2]) // or %x could stand in for %y
	})
	if got := best.Origins(); !slices.Equal(got, []int{2, 3}) {
		t.Errorf("origins %v of\n%s", got, best.text)
	}
}

func TestHugeConstantsGoFirst(t *testing.T) {
	input := weights(4, 1<<17)
	first := -1
	best, _ := reduceWhile(t, reduce.Input{Text: input}, func(text string) bool {
		if first < 0 {
			first = len(text)
		}
		return strings.Contains(text, "stablehlo.add")
	})
	if first > 1000 || best.Size().Ops != 3 {
		t.Errorf("the first candidate has %d bytes, and the result %d ops", first, best.Size().Ops)
	}
}
