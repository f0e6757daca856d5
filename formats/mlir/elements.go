package mlir

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// These ops are invalid between equal types, or between other widths.
var widthCast = regexp.MustCompile(`^(arith|llvm|vector)\.(ext[fsu]|trunc|[szf]p?ext|fptrunc)|bitcast|^complex\.|hlo\.(complex|real|imag|fft)$`)

// The ops of these dialects take scalars of any width.
var anyWidth = source.Set("arith math scf affine cf func linalg tensor memref vector llvm")

// plainElements replaces an element type by f32 or i32 throughout.
var plainElements = simplePass("element types", func(_ *program, e *edit.Editor) []action {
	ops := e.File.Ops()
	free := map[string]bool{}
	for _, op := range ops {
		for _, v := range slices.Concat(op.Defined(), op.Operands()) {
			if element := elementOf(v.Type); plainElement(element) != element {
				was, seen := free[element]
				// Many ops prescribe the width of a scalar.
				prescribed := v.Type == element && !anyWidth[op.Dialect()] && !op.IsFunc && !op.IsTerminator() && !op.IsCall()
				free[element] = (was || !seen) && !prescribed && !widthCast.MatchString(op.Name)
			}
		}
	}
	var actions []action
	for _, element := range slices.Sorted(maps.Keys(free)) {
		if free[element] {
			actions = append(actions, func() { replaceElement(ops, element) })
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

func replaceElement(ops []*ir.Op, element string) {
	plain := plainElement(element)
	pattern := regexp.MustCompile(`(^|[x<(,: ])` + regexp.QuoteMeta(element) + `($|[>), ])`)
	replace := func(text string) string {
		for range 2 { // neighbours share a separator
			text = pattern.ReplaceAllString(text, "${1}"+plain+"${2}")
		}
		return text
	}
	for _, op := range ops {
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
		for _, name := range []string{"value", "values", "function_type"} {
			if value := op.Attr(name); value != replace(value) {
				op.SetAttr(name, replace(value))
			}
		}
	}
}
