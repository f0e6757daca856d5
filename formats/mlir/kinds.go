package mlir

import (
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

var (
	// Besides the ops that have "const" in their name.
	literalOps = source.Set("tensor.empty ub.poison llvm.mlir.undef llvm.mlir.zero llvm.mlir.poison spirv.Undef spirv.Constant " +
		"onnx.Constant onnx.NoValue tf.Const torch.vtensor.literal builtin.unrealized_conversion_cast unrealized_conversion_cast")
	// These make tuples and lists, which few runners can pass as arguments.
	aggregates = source.Set("stablehlo.tuple mhlo.tuple torch.prim.ListConstruct torch.prim.TupleConstruct")
)

// classify sets the Kind of each op.
func classify(f *ir.File, ops []*ir.Op) {
	wrapper := wrapperOf(f)
	known := map[*ir.Op]bool{} // scalars that are built from constants alone
	for _, op := range ops {
		op.Kind = kindOf(op)
		if op == wrapper {
			op.Kind = graph.Glue
		}
		if len(op.Results) == 1 && len(op.Regions) == 0 && op.Kind != graph.Constant && isKnownScalar(op, known) {
			if known[op] = true; op.Results[0].Type[0] == '!' {
				op.Kind = graph.Constant
			}
		}
	}
	// Arithmetic on constants is cut like any other, unless the op that the error names needs it.
	feeds := map[*ir.Op]bool{}
	for _, op := range slices.Backward(ops) {
		if feeds[op] && known[op] {
			op.Kind = graph.Constant
		} else if op.Mark&graph.Named == 0 {
			continue
		}
		for t := range op.Uses() {
			feeds[t.Value.Op] = true
		}
	}
}

// wrapperOf returns the module that holds everything else, or nil.
func wrapperOf(f *ir.File) (wrapper *ir.Op) {
	for _, op := range f.Top() {
		if op.Role == ir.Operation {
			if wrapper != nil || !op.IsModule() {
				return nil
			}
			wrapper = op
		}
	}
	return wrapper
}

func kindOf(op *ir.Op) graph.Kind {
	if kind, ok := kindInDispatch(op); ok {
		return kind
	}
	switch {
	case len(op.Results) > 0:
	case op.IsTerminator() || edit.IsSink(op):
		return graph.Glue
	case op.Symbol != "" || op.IsModule() || len(op.Regions) > 0 && strings.HasSuffix(op.Name, "initializer"):
		return graph.Symbol
	}
	// A constant goes with its last user. One that has no user must be cut like any op.
	if len(op.Results) != 1 || len(op.Regions) > 0 || op.Results[0].Uses == 0 {
		return graph.Compute
	}
	if aggregates[op.Name] {
		return graph.Glue
	}
	if isLiteral(op) {
		return graph.Constant
	}
	return graph.Compute
}

func isLiteral(op *ir.Op) bool {
	return (literalOps[op.Code()] || strings.Contains(op.Name, "const") && !strings.HasSuffix(op.Name, ".load")) && len(op.Operands()) == 0
}

func isKnownScalar(op *ir.Op, known map[*ir.Op]bool) bool {
	v := op.Results[0]
	if v.Uses == 0 || v.Type == "" || op.Mark&graph.Matters != 0 || op.IsCall() || strings.Contains(v.Type, "tensor") || strings.Contains(v.Type, "memref") {
		return false
	}
	if v.Type[0] == '!' && op.Dialect() != "torch" {
		return false // a buffer, a pointer or the like
	}
	n := 0
	for t := range op.Uses() {
		if def := t.Value.Def(); def == nil || !known[def] && def.Kind != graph.Constant {
			return false
		}
		n++
	}
	return n > 0 || aggregates[op.Name]
}

// follows returns the start of the asynchronous op that op goes on with, or nil.
func follows(op *ir.Op) *ir.Op {
	if op.IsHLO() && strings.Contains(op.Name, "async_") && !strings.HasSuffix(op.Name, "start") {
		for t := range op.Uses() {
			return t.Value.Def()
		}
	}
	return nil
}
