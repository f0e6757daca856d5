package mlir

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// dropAddressing takes away what most of a Triton kernel is made of, and few bugs need: the
// arithmetic of its pointers, its masks, and the values that its loops carry. Each kind is one edit.
var dropAddressing = simplePass("pointers and masks", func(p *program, e *edit.Editor) (actions []action) {
	if !p.input.needsKernel {
		return nil
	}
	ops := e.File.Ops()
	for _, kind := range [][]action{pointerEdits(e, ops), maskEdits(ops), loopEdits(e, ops)} {
		if kind != nil {
			actions = append(actions, func() {
				for _, apply := range kind {
					apply()
				}
			})
		}
	}
	return actions
})

// dropMasks removes the masks of loads and stores one by one.
var dropMasks = simplePass("masks", func(_ *program, e *edit.Editor) []action { return maskEdits(e.File.Ops()) })

// unmaskedOperands says how many operands an access has before its mask.
var unmaskedOperands = map[string]int{"tt.load": 1, "tt.store": 2}

// pointerEdits make an argument of each computed pointer that is loaded from or stored to.
func pointerEdits(e *edit.Editor, ops []*ir.Op) (actions []action) {
	for _, op := range ops {
		if operands := op.Operands(); unmaskedOperands[op.Name] > 0 && len(operands) > 0 && edit.IsKernel(op.Func()) {
			if v := operands[0]; v.Def() != nil && v.Type != "" && v.Def().Mark&graph.Pinned == 0 {
				actions = append(actions, func() { e.Lose(v) })
			}
		}
	}
	return actions
}

// maskEdits know the custom form, "tt.load %pointer, %mask, %other".
func maskEdits(ops []*ir.Op) (actions []action) {
	for _, op := range ops {
		needed, given := unmaskedOperands[op.Name], len(op.Operands())
		if needed > 0 && given > needed && !op.Generic() && op.Mark&graph.Pinned == 0 && len(op.Tokens) > 2*given && op.Tokens[2*given-1].Value != nil {
			actions = append(actions, func() { op.Tokens = slices.Delete(op.Tokens, 2*needed, 2*given) })
		}
	}
	return actions
}

func loopEdits(e *edit.Editor, ops []*ir.Op) (actions []action) {
	for _, op := range ops {
		if _, ok := edit.LanesOf(op); ok && op.Name == "scf.for" {
			for _, result := range op.Results {
				actions = append(actions, func() { e.DropLane(result) })
			}
		}
	}
	return actions
}
