package edit

import (
	"slices"
	"strings"

	"opreduce/formats/mlir/internal/ir"
)

// firstParameter gives, for the ONNX ops that take axes, sizes or counts as tensors, the first such operand.
var firstParameter = map[string]int{
	"ConstantOfShape": 0, "Range": 0, "HannWindow": 0, "HammingWindow": 0, "BlackmanWindow": 0,
	"Reshape": 1, "Expand": 1, "Slice": 1, "Squeeze": 1, "Unsqueeze": 1, "Pad": 1, "Resize": 1, "Upsample": 1, "Tile": 1, "TopK": 1,
	"Split": 1, "CumSum": 1, "OneHot": 1, "Trilu": 1, "Dropout": 1, "DFT": 1, "Col2Im": 1, "CenterCropPad": 1, "AffineGrid": 1,
	"NonMaxSuppression": 2, "MaxUnpool": 2,
}

// IsParameter reports whether an operand of a torch or ONNX op is not data, but says what the op does.
// Most lowerings refuse such an op unless they can see the operand's value.
func IsParameter(op *ir.Op, i int) bool {
	if !op.IsONNX() {
		t := op.Operands()[i].Type
		return op.Dialect() == "torch" && strings.HasPrefix(t, "!torch.") && !strings.Contains(t, "tensor")
	}
	name := strings.TrimPrefix(op.Code(), "onnx.")
	first, ok := firstParameter[name]
	return ok && i >= first || strings.HasPrefix(name, "Reduce") && i > 0
}

// ValueBefore returns the result of an op with the given text and operands, for user to use. It
// adds that op unless the block has it already.
func (e *Editor) ValueBefore(user *ir.Op, text, t string, operands ...*ir.Value) *ir.Value {
	op, b := e.NewConstant(text, t, operands...), user.Block
	op.Respell()
	at := slices.Index(b.Ops, user)
	for _, other := range b.Ops[:at] {
		if other.Name == op.Name && len(other.Results) == 1 && ir.Text(other.Tokens) == ir.Text(op.Tokens) {
			return other.Results[0]
		}
	}
	op.Space, op.Block = lineStart(user.Space), b
	b.Ops = slices.Insert(b.Ops, at, op)
	return op.Results[0]
}
