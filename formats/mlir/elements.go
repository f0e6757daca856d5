package mlir

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// These ops are invalid between equal types, or between other widths.
var widthCast = regexp.MustCompile(`^(arith|llvm|vector)\.(ext[fsu]|trunc|[szf]p?ext|fptrunc)|bitcast|^complex\.|hlo\.(complex|real|imag|fft)$|^onnx\.Cast`)

// The ops of these dialects take scalars of any width.
var anyWidth = source.Set("arith math scf affine cf func linalg iree_linalg_ext tensor memref vector llvm")

// plainElements replaces an element type by f32 or i32 throughout.
var plainElements = simplePass("element types", func(p *program, e *edit.Editor) []action {
	if p.input.needsKernel && strings.Contains(p.text, "!ttg.memdesc") {
		return nil // Triton has laid out its shared memory for these widths
	}
	ops := e.File.Ops()
	free := map[string]bool{}
	for _, op := range ops {
		for _, v := range slices.Concat(op.Defined(), op.Operands()) {
			if element := elementOf(v.Type); plainElement(element) != element {
				was, seen := free[element]
				// Many ops prescribe the width of a scalar.
				prescribed := v.Type == element && !anyWidth[op.Dialect()] && !op.IsFunc && !op.IsTerminator() && !op.IsCall()
				free[element] = (was || !seen) && !prescribed && (!widthCast.MatchString(op.Code()) || convertsToF32(op))
			}
		}
	}
	var actions []action
	for _, element := range slices.Sorted(maps.Keys(free)) {
		if free[element] {
			actions = append(actions, func() { replaceElement(e, ops, element) })
		}
	}
	return actions
})

// Bit patterns, pairs and long numbers mean nothing in a plain type.
var unfitForPlainType = regexp.MustCompile(`[x(]|(^|[^.\d])\d{10}`)

func elementOf(t string) string {
	if s, ok := ir.ParseShaped(t); ok {
		return s.Element
	}
	return t
}

// convertsToF32 reports whether op turns a float into f32 or back, and so can go once that float is f32 too.
func convertsToF32(op *ir.Op) bool {
	values := slices.Concat(op.Operands(), op.Results)
	return (op.Name == "arith.extf" || op.Name == "arith.truncf") && len(values) == 2 && op.Mark&graph.Pinned == 0 &&
		values[0].Type != "" && values[1].Type != "" && (elementOf(values[0].Type) == "f32" || elementOf(values[1].Type) == "f32")
}

func replaceElement(e *edit.Editor, ops []*ir.Op, element string) {
	plain := plainElement(element)
	pattern := regexp.MustCompile(`(^|[x<(,: ])` + regexp.QuoteMeta(element) + `($|[>), ])`)
	replace := func(text string) string {
		for range 2 { // neighbours share a separator
			text = pattern.ReplaceAllString(text, "${1}"+plain+"${2}")
		}
		return text
	}
	for _, op := range ops {
		if convertsToF32(op) && (elementOf(op.Operands()[0].Type) == element || elementOf(op.Results[0].Type) == element) {
			e.Forward(op.Results[0], op.Operands()[0])
			e.Cut(op)
		}
		if l, ok := op.Literal(); ok && l.Type.Element == element && (!l.IsSplat() && l.Elements() == nil || unfitForPlainType.MatchString(l.Data())) {
			l.Set(ir.Splat(plain, 1))
		}
		if i := slices.IndexFunc(op.Tokens, func(t ir.Token) bool { return strings.HasPrefix(t.Text, "0x") }); i > 0 && op.Index(element) > i {
			op.Tokens[i].Text = ir.Splat(plain, 1)
		}
		for t := range op.Words() {
			if !ir.IsDict(*t) {
				t.Text = replace(t.Text)
			}
		}
		// Other attributes have types of their own.
		for _, name := range []string{"value", "values", "function_type", "torch.onnx.value"} {
			if value := op.Attr(name); value != replace(value) {
				op.SetAttr(name, replace(value))
			}
		}
	}
}
