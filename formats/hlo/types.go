package hlo

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/source"
)

// plainType returns the everyday element type of the same kind.
func plainType(element string) string {
	switch {
	case element == "c128":
		return "c64"
	case element == "bf16" || strings.HasPrefix(element, "f"):
		return "f32"
	case strings.HasPrefix(element, "s") || strings.HasPrefix(element, "u"):
		return "s32"
	}
	return element
}

// family joins the types that have to change together.
func family(element string) string {
	if element == "c128" {
		return "f64"
	}
	return element
}

var (
	// bitwise holds the ops whose rules depend on the width or the sign of a type.
	bitwise        = source.Set("bitcast-convert rng-bit-generator rng-get-and-update-state replica-id partition-id stochastic-convert")
	tooLargeForS32 = regexp.MustCompile(`\d{10}`)
)

// plainTypes replaces each unusual element type throughout the module.
func plainTypes(p view) []edit {
	var families []string
	needed, steering := map[string]bool{}, p.module.steering()
	for _, in := range p.module.ops {
		rigid := bitwise[in.code] || strings.HasSuffix(in.code, "-start") || in.get("type") == "UNSIGNED" ||
			in.get("operand_layout_constraints") != "" || steering[in] && plainType(in.shape.element) == "f32"
		touched := in.shape.leaves()
		if rigid {
			touched = append(touched, tupleOf(in.operands).leaves()...)
		}
		for _, leaf := range touched {
			f := family(leaf.element)
			if plainType(f) != f && !slices.Contains(families, f) {
				families = append(families, f)
			}
			if rigid || plainType(f) == "s32" && tooLargeForS32.MatchString(in.literal) {
				needed[f] = true
			}
		}
	}
	var edits []edit
	for _, f := range families {
		if !needed[f] {
			edits = append(edits, func(e *editor) {
				e.mapArrays(func(array *shape) {
					if family(array.element) == f {
						array.element = plainType(array.element)
						array.layout, _, _ = strings.Cut(array.layout, ":") // tiles and packing suit the old width
					}
				})
			})
		}
	}
	return edits
}

// staticShapes turns every bounded dimension into a static one.
func staticShapes(p view) []edit {
	if !slices.ContainsFunc(p.module.ops, func(in *instruction) bool { return slices.Contains(in.shape.bounded, true) }) {
		return nil
	}
	return []edit{func(e *editor) {
		e.mapArrays(func(array *shape) { array.bounded = nil })
		for _, in := range e.ops {
			switch {
			case len(in.operands) == 0:
			case in.code == "set-dimension-size":
				e.supplant(in, in.operands[0])
			case in.code == "dynamic-reshape":
				in.code = "reshape"
				e.setOperands(in, in.operands[:1])
			}
		}
	}}
}

// mapArrays changes the arrays in the shape of every op.
func (e *editor) mapArrays(change func(array *shape)) {
	for _, in := range e.ops {
		if s := in.shape.mapArrays(change); s.String() != in.shape.String() {
			in.setShape(s)
		}
	}
}
