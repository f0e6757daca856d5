package hlo

import (
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/internal/testenv"
	"opreduce/reduce"
)

func TestReductions(t *testing.T) {
	const sorting = `
		less { a = f32[] parameter(0) b = f32[] parameter(1) i = s32[] parameter(2) j = s32[] parameter(3)
		  ROOT c = pred[] compare(a, b), direction=LT }
		ENTRY e { x = f32[9] parameter(0) n = s32[9] iota(), iota_dimension=0
		  ROOT s = (f32[9], s32[9]) sort(x, n), dimensions={0}, is_stable=true, to_apply=less }`
	const decorated = `HloModule secret, is_scheduled=true, frontend_attributes={a="b"}
		ENTRY %secret (x: bf16[8,8]) -> bf16[8,8] {
		  %x = bf16[8,8]{0,1} parameter(0), sharding={replicated}, backend_config="x"
		  ROOT %y = bf16[8,8]{1,0} sine(bf16[8,8]{0,1} %x), metadata={op_name="secret"}, backend_config="y"
		}`
	for _, test := range []struct {
		name, text  string
		needs, want []string
	}{
		{"inside a loop", loop, []string{`(?s)sine\(.*while\(`}, []string{"ROOT v0 = f32[] sine(p0)", "pred[] constant(false)", "f32[] while(p0)"}},
		{"a counter stays whole", loop, []string{`(?s)sine\(.*compare\(.*while\(`}, []string{"constant(5)", "constant(1)", "add(", "no tanh"}},
		{"a counter replaces a test of data", convergingLoop, []string{`(?s)sqrt\(.*compare\(.*while\(`}, []string{"constant(2)", "direction=LT", "no floor", "no GT"}},
		{"inside a fusion", fusion, []string{`(?s)sine\(.*fusion\(`}, []string{"f32[] sine(v0)", "fusion()", "no add"}},
		{"out of a branch", branches, []string{`s32\[\d*\] convert`}, []string{"ROOT v0 = s32[] convert(p0)", "no conditional"}},
		{"a sort loses a lane", sorting, []string{`f32\S* sort\(|\(f32.* sort\(`, `compare\(`}, []string{"f32[1] sort(p0), dimensions={0}, to_apply=fn0", "no parameter(2)"}},
		{"a concatenation loses parts", "e { a = f32[2] parameter(0) b = f32[12] concatenate(a, a, a, a, a, a), dimensions={0} }",
			[]string{"concatenate"}, []string{"f32[2] concatenate(p0, p0)"}},
		{"all decoration goes", decorated, []string{"sine"}, []string{"HloModule m\n\nENTRY main {\n  p0 = f32[] parameter(0)\n  ROOT v0 = f32[] sine(p0)\n}\n"}},
		{"needed decoration stays", decorated, []string{`"y"`, `bf16`, `\{0,1\}`}, []string{"bf16[1,1]{0,1} parameter(0)\n", `bf16[1,1] sine(p0), backend_config="y"`}},
		{"a convolution keeps its kernel", layers, []string{`convolution\(`, "size=3x3"}, []string{"f32[1,3,3,1] parameter(0)", "f32[1,1,1,1] convolution(p0, p1), window={size=3x3},"}},
		{"a gather", layers, []string{`gather\(`}, []string{"f32[] gather(p0, p1), offset_dims={}", "slice_sizes={1}"}},
		{"a pad", layers, []string{`padding=\S*\d_\d+_1`}, []string{"f32[2] parameter(0)", "_1\n"}},
		{"a constant is cropped", layers, []string{`slice\(`, `concatenate\(`, `constant\(\{`}, []string{"slice={[0:1]}", "f32[1] constant({1})", "f32[2] concatenate("}},
		{"a dimension becomes a power of two", layers, []string{`f32\[([5-9]|\d\d),\d+\] dot\(`}, []string{"f32[8,1] dot("}},
		{"dynamic shapes", testenv.Read(t, "testdata/corners.hlo"), []string{`reduce\(`}, []string{"f32[] reduce(", "no <=", "no FileNames"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			result, _ := reduceWhile(t, reduce.Input{Text: test.text}, matching(test.needs...))
			expectLines(t, result, test.want...)
			again, _ := reduceWhile(t, reduce.Input{Text: formattest.Text(result)}, matching(test.needs...))
			expectText(t, again, formattest.Text(result))
		})
	}
}

func TestALoopThatCannotBeCountedKeepsItsControl(t *testing.T) {
	reduceWhile(t, reduce.Input{Text: convergingLoop}, func(text string) bool {
		runs := strings.Contains(text, "while(") && !strings.Contains(text, "false")
		counted := strings.Contains(text, "LT")
		if runs && !counted && !matching(`sqrt\(`, `floor\(`, `constant\(1\)`, "GT")(text) {
			t.Errorf("this may never end:\n%s", text)
		}
		return runs && !counted
	})
}

func TestASlowRunGainsNoCopiesInItsLoop(t *testing.T) {
	large := strings.NewReplacer("f32[8]", "f32[8000]", "tuple(next, squashed, w)", "tuple(next, squashed, product)").Replace(loop)
	for _, slowRun := range []bool{false, true} {
		refilled := false
		reduceWhile(t, reduce.Input{Text: large, Clues: reduce.Clues{SlowRun: slowRun}}, func(text string) bool {
			candidate, _ := load(t, reduce.Input{Text: text, Clues: reduce.Clues{SlowRun: true}})
			refilled = refilled || candidate.refills > 0
			return matching(`while\(`, `compare\(`, `f32\[8000\]\S* sine\(`, `multiply\(`)(text)
		})
		if refilled == slowRun {
			t.Errorf("for a slow run: %v; some candidate refills an array: %v", slowRun, refilled)
		}
	}
}

func TestAWrongResultKeepsReductionsWellDefined(t *testing.T) {
	in := reduce.Input{Text: layers, Clues: reduce.Clues{WrongResult: true}}
	result, _ := reduceWhile(t, in, matching(` reduce\(`))
	expectLines(t, result, "add(p0, p1)", "constant(0)")
}

func TestEqualReducersAreShared(t *testing.T) {
	const text = `
		f { a = f32[] parameter(0) b = f32[] parameter(1) c = f32[] add(a, b) }
		g { x = f32[] parameter(0) y = f32[] parameter(1) z = f32[] add(x, y) }
		e { a = f32[] parameter(0) b = f32[] reduce(a, a), dimensions={}, to_apply=f c = f32[] all-reduce(b), to_apply=g }`
	result, _ := reduceWhile(t, reduce.Input{Text: text, Clues: reduce.Clues{WrongResult: true}}, matching(` reduce\(`, "all-reduce"))
	expectLines(t, result, "fn0", "no fn1")
}

func TestTwoSpellingsReduceToOneText(t *testing.T) {
	needs := matching(`subtract\(`, `sine\(`, `abs\(`, `f32.* parameter`, `f16.* parameter`)
	first, _ := reduceWhile(t, reduce.Input{Text: `e { a = f32[3] parameter(0) b = f16[3] parameter(1)
		s = f32[3] sine(a) m = f16[3] abs(b) d = f32[3] subtract(s, m) }`}, needs)
	second, _ := reduceWhile(t, reduce.Input{Text: `net { %y = f16[7] parameter(0) %m.1 = f16[7] abs(%y)
		%x = f32[7] parameter(1) %s.2 = f32[7] sine(%x) %d.3 = f32[7] subtract(%s.2, %m.1) }`}, needs)
	expectText(t, second, formattest.Text(first))
}
