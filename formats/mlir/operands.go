package mlir

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// dropOperands shortens the lists of the ops that take any number of operands.
var dropOperands = simplePass("operands", func(_ *program, e *edit.Editor) []action {
	var actions []action
	for _, op := range e.File.Ops() {
		switch {
		case op.Name == "linalg.generic" && len(op.Regions) == 1:
			actions = append(actions, unusedInputs(op)...)
		case op.Name == "sdy.manual_computation" && !op.Generic():
			actions = append(actions, shardedValues(e, op)...)
		case !op.HasFunctionType() || len(op.Regions) > 0 || op.Refs != nil:
		case op.IsHLO() && op.Mnemonic() == "concatenate" && len(op.Results) == 1:
			actions = append(actions, extraParts(e, op)...)
		case op.Mnemonic() == "custom_call" && op.Attr("operand_layouts")+op.Attr("output_operand_aliases") == "" || isOpaque(op):
			for _, v := range op.Operands() {
				actions = append(actions, func() { op.EditOperands(ir.Dropping(slices.Index(op.Operands(), v))) })
			}
			for _, v := range op.Results {
				if v.Uses == 0 && op.Attr("result_layouts") == "" {
					actions = append(actions, func() { op.EditResults(ir.Dropping(slices.Index(op.Results, v))) })
				}
			}
		}
	}
	return actions
})

// The dialects whose ops are known to check their operands.
var knownDialects = source.Set(`affine amdgpu arith async bufferization builtin cf chlo complex flow func gpu hal index linalg llvm math memref
	mhlo nvgpu nvvm onnx rocdl scf sdy shape spirv stablehlo stream tensor tf tfl torch tosa tt ttg ub util vector vhlo vm`)

// isOpaque reports whether op may be one that the tool has not registered.
func isOpaque(op *ir.Op) bool {
	return op.Generic() && !knownDialects[op.Dialect()] && !strings.HasPrefix(op.Name, "iree_") && !op.IsTerminator() && op.Attr("operandSegmentSizes") == ""
}

// unusedInputs removes the inputs of a linalg.generic that its body does not read.
func unusedInputs(op *ir.Op) []action {
	body, operands := op.Regions[0].Entry(), len(op.Operands())
	end := op.Regions[0].Terminator()
	if end == nil || len(body.Args) != operands || len(ir.Inner(op.Attr("indexing_maps"))) != operands {
		return nil
	}
	var actions []action
	outputs := min(len(end.Operands()), operands)
	for _, arg := range body.Args[:operands-outputs] {
		if arg.Uses > 0 {
			continue
		}
		actions = append(actions, func() {
			i := slices.Index(body.Args, arg)
			body.EditArgs(ir.Dropping(i))
			op.SetAttr("indexing_maps", "["+strings.Join(slices.Delete(ir.Inner(op.Attr("indexing_maps")), i, i+1), ", ")+"]")
			if at := op.Index("ins"); at < 0 {
				op.EditOperands(ir.Dropping(i))
				op.SetAttr("operandSegmentSizes", "array<i32: "+strconv.Itoa(len(body.Args)-outputs)+", "+strconv.Itoa(outputs)+">")
			} else if list := op.Tokens[at+1].Group; list != nil {
				if list.Tokens = ir.EditPairs("", list.Tokens, ir.Dropping(i)); list.Tokens == nil {
					op.Tokens = slices.Delete(op.Tokens, at, at+2)
				}
			}
		})
	}
	return actions
}

// extraParts removes operands of a concatenation past the first two. Its result
// is then a new value.
func extraParts(e *edit.Editor, op *ir.Op) []action {
	operands := op.Operands()
	var actions []action
	for _, v := range operands[min(2, len(operands)):] {
		part, ok := ir.ParseShaped(v.Type)
		if whole, isShaped := ir.ParseShaped(op.Results[0].Type); !ok || !isShaped || !whole.Static() || len(part.Sizes) != len(whole.Sizes) {
			return nil
		}
		actions = append(actions, func() {
			old := op.Results[0]
			whole, _ := ir.ParseShaped(old.Type)
			for axis, size := range part.Sizes {
				if 0 < size && size < whole.Sizes[axis] {
					whole.Sizes[axis] -= size
				}
			}
			shorter := *old
			shorter.Type = whole.String()
			e.Lose(old)
			op.EditOperands(ir.Dropping(slices.Index(op.Operands(), v)))
			op.EditResults(ir.ListEdit{Drop: map[int]bool{0: true}, Add: []*ir.Value{&shorter}})
		})
	}
	return actions
}
