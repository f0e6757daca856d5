package mlir

import (
	"slices"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// These ops take an operand for each dynamic size of their result.
var allocations = source.Set("tensor.empty memref.alloc memref.alloca")

// staticSizes makes every dynamic size 2, which the passes over shapes can then work on. Any op
// might depend on a dynamic size, so it is offered only if a verifier can be asked.
var staticSizes = askingFirst(simplePass("dynamic sizes", func(p *program, e *edit.Editor) []action {
	ops := e.File.Ops()
	isDynamic := func(v *ir.Value) bool { return madeStatic(v.Type) != v.Type }
	if p.input.adviser == nil || !slices.ContainsFunc(valuesOf(ops), isDynamic) {
		return nil
	}
	return []action{func() {
		for _, op := range ops {
			if allocations[op.Name] && !op.Generic() && len(op.Tokens) > 1 && op.Tokens[1].Group != nil {
				op.Tokens[1].SetItems(nil)
			}
			for t := range op.Words() {
				t.Text = madeStatic(t.Text)
			}
		}
	}}
}))

// madeStatic leaves out torch's tensors, whose verifier checks no shapes.
func madeStatic(text string) string {
	return ir.ReplaceShaped(text, func(written string, s ir.Shaped) string {
		if s.Static() || s.IsTorch() {
			return written
		}
		for i, size := range s.Sizes {
			if size == shapes.Dynamic {
				s.Sizes[i] = 2
			}
		}
		return s.String()
	})
}
