package hlo

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
)

// uniform holds the elementwise ops whose result has the shape of their last operand.
var uniform = source.Set(`acos acosh add and asin asinh atan2 atanh cbrt ceil copy cosh cosine count-leading-zeros divide erf
	exponential exponential-minus-one floor log log-plus-one logistic maximum minimum multiply negate not or popcnt power
	reduce-precision remainder round-nearest-afz round-nearest-even rsqrt select shift-left shift-right-arithmetic
	shift-right-logical sign sine sinh sqrt subtract tan tanh xor`)

// infer finds the shape that the text leaves out, where that is simple.
func (in *instruction) infer() {
	switch n := len(in.operands); {
	case in.shape != unknown:
	case in.code == "tuple":
		// Shapes of shapes could double in size with each op.
		if !slices.ContainsFunc(in.operands, func(v *instruction) bool { return v.shape.isTuple() }) {
			in.shape = tupleOf(in.operands)
		}
	case in.index() != graph.None:
		in.shape = in.operands[0].shape.parts[in.index()]
	case n > 0 && (uniform[in.code] || in.code == "abs" && in.operands[0].shape.element != "c64" && in.operands[0].shape.element != "c128"):
		in.shape = in.operands[n-1].shape
	case n > 0 && in.code == "compare":
		in.shape = in.operands[0].shape.mapArrays(func(array *shape) { array.element = "pred" })
	}
}
