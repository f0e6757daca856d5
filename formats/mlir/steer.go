package mlir

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// A whileLoop has a region that tests and a region that steps.
type whileLoop struct {
	op         *ir.Op
	test, step *ir.Op // the terminators
}

func asWhile(op *ir.Op) (whileLoop, bool) {
	if op.Mnemonic() != "while" || len(op.Regions) != 2 {
		return whileLoop{}, false
	}
	w := whileLoop{op, op.Regions[0].Terminator(), op.Regions[1].Terminator()}
	return w, w.test != nil && w.step != nil && len(w.test.Operands()) > 0
}

// steering returns the ops without which a loop might never end.
func steering(ops []*ir.Op) map[*ir.Op]bool {
	steers := map[*ir.Op]bool{}
	for _, op := range ops {
		var values []*ir.Value
		if w, ok := asWhile(op); ok {
			values = w.drivers()
		} else if operands := op.Operands(); op.Name == "scf.for" && len(operands) > 2 {
			values = operands[2:3] // the step
		}
		for _, v := range values {
			if def := v.Def(); def != nil && (def.Kind == graph.Constant || isInside(def, op)) {
				steers[def] = true
			}
		}
	}
	return steers
}

func isInside(op, holder *ir.Op) bool {
	for op != nil && op != holder {
		op = op.Parent()
	}
	return op != nil
}

// drivers returns the values that the loop's condition depends on, round the loop
// and as far as its initial values.
func (w whileLoop) drivers() []*ir.Value {
	tested, stepped, inits := w.test.Operands(), w.step.Operands(), w.op.Operands()
	before, after := w.op.Regions[0].Args(), w.op.Regions[1].Args()
	values, seen := []*ir.Value{tested[0]}, map[*ir.Value]bool{tested[0]: true}
	add := func(from []*ir.Value, i int) {
		if 0 <= i && i < len(from) && !seen[from[i]] {
			values, seen[from[i]] = append(values, from[i]), true
		}
	}
	for next := 0; next < len(values); next++ {
		v := values[next]
		if def := v.Def(); def != nil && isInside(def, w.op) {
			for _, op := range ir.WithNested([]*ir.Op{def}) {
				operands := op.Operands()
				for i := range operands {
					add(operands, i)
				}
			}
		}
		i, j := slices.Index(before, v), slices.Index(after, v)
		if j >= 0 && len(tested) > 1 {
			add(tested, j+1) // scf.condition passes values on
		} else if j >= 0 {
			i = j
		}
		add(stepped, i)
		add(inits, i)
	}
	return values
}

// stopLoops makes the condition of a loop false, which frees the ops that steer it.
var stopLoops = simplePass("loop conditions", func(_ *program, e *edit.Editor) []action {
	var actions []action
	for _, op := range e.File.Ops() {
		w, ok := asWhile(op)
		if !ok {
			continue
		}
		if def := w.test.Operands()[0].Def(); def != nil && def.Kind == graph.Compute && isInside(def, op) {
			actions = append(actions, func() {
				e.Filler = graph.AsConstant
				e.Cut(def)
			})
		}
	}
	return actions
})
