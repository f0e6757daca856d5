package mlir

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"opreduce/formats/internal/source"
	"opreduce/internal/testenv"
	"opreduce/reduce"
)

func TestCornersOfTheSyntax(t *testing.T) {
	var names, types []string
	for _, op := range load(t, testenv.Read(t, "testdata/syntax.mlir")).parse().Ops() {
		names = append(names, op.Mnemonic())
		for _, v := range op.Defined() {
			types = append(types, v.Name+":"+v.Type)
		}
		for _, v := range op.Operands() {
			if v.Stray {
				t.Errorf("%s is not linked in %s", v.Name, op.Name)
			}
		}
		if op.Name == "made.load" && (len(op.Refs) != 2 || op.Refs[1].Symbol != "table") {
			t.Errorf("the nested symbol resolves to %d ops", len(op.Refs))
		}
	}
	wantNames := strings.Fields(`module global kernel three one constant dim load loop load yield yield branch
		generic use return device.query async.fill return`)
	wantTypes := strings.Fields(`%c-1_i32:i32 %m:memref<4xf32> %w:i32 %p#0:i32 %p#1:i32 %x-1.$:i32 %y:i32 %flag:i1 %dim:index
		%t:!pair %i: %acc:i32 %e:f32 %later:index %z:f16 %q:i1 %r:!stream.resource<*>`)
	if !slices.Equal(names, wantNames) || !slices.Equal(types, wantTypes) {
		t.Errorf("ops %v\nvalues %v", names, types)
	}
}

func TestSyntaxErrorsHavePlaces(t *testing.T) {
	huge := `a.b "0x` + strings.Repeat("00", source.HugeLiteral) + `" `
	for text, want := range map[string]source.Error{
		huge + "[":                           {Line: 1, Column: len(huge) + 1},
		"func.func @f() {\n  return":         {Line: 1, Column: 16},
		"a.b\n  c.d \"open":                  {Line: 2, Column: 7},
		"a.b\n}":                             {Line: 2, Column: 1},
		"%0 = 1":                             {Line: 1, Column: 6},
		strings.Repeat("a.b {\n", 1000):      {Line: source.MaxNesting + 1, Column: 5, TooDeep: true},
		"a.b " + strings.Repeat("[", 10_000): {Line: 1, Column: source.MaxNesting + 5, TooDeep: true},
	} {
		_, _, err := Load(reduce.Input{Text: text})
		if got, ok := errors.AsType[*source.Error](err); !ok || got.Line != want.Line || got.Column != want.Column || got.TooDeep != want.TooDeep {
			t.Errorf("%.20q: %v, want %+v", text, err, want)
		}
	}
}
