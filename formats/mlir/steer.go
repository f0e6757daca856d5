package mlir

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// A whileLoop has a region for its condition and one for its body.
type whileLoop struct {
	op         *ir.Op
	test, next *ir.Op // the terminators
}

func asWhile(op *ir.Op) (whileLoop, bool) {
	if op.Mnemonic() != "while" || len(op.Regions) != 2 {
		return whileLoop{}, false
	}
	w := whileLoop{op, op.Regions[0].Terminator(), op.Regions[1].Terminator()}
	return w, w.test != nil && w.next != nil && len(w.test.Operands()) > 0
}

// steering returns the ops without which a loop might never end, and the constants that a torch or ONNX op needs to see.
func steering(ops []*ir.Op) map[*ir.Op]bool {
	steers := map[*ir.Op]bool{}
	for _, op := range ops {
		if op.Dialect() == "torch" {
			for i, v := range op.Operands() {
				if edit.IsParameter(op, i) {
					markConstant(v, steers)
				}
			}
		}
		if w, ok := asWhile(op); ok {
			_, drivers := w.drivers()
			for _, driver := range drivers {
				steers[driver] = true
			}
		} else if op.Name == "scf.for" {
			if operands := op.Operands(); len(operands) > 2 && operands[2].Def() != nil && operands[2].Def().Kind == graph.Constant {
				steers[operands[2].Def()] = true // the increment
			}
		}
	}
	return steers
}

// markConstant reports whether v is computed from constants alone, and adds the ops that are so to a set.
func markConstant(v *ir.Value, set map[*ir.Op]bool) bool {
	def := v.Def()
	if def == nil || len(def.Regions) > 0 || def.IsCall() {
		return false
	}
	if constant, seen := set[def]; seen {
		return constant
	}
	set[def] = false // ends a cycle
	operands := def.Operands()
	set[def] = (len(operands) > 0 || isLiteral(def) || aggregates[def.Name]) &&
		!slices.ContainsFunc(operands, func(v *ir.Value) bool { return !markConstant(v, set) })
	return set[def]
}

func isInside(op, holder *ir.Op) bool {
	for op != nil && op != holder {
		op = op.Parent()
	}
	return op != nil
}

// drivers returns the values that the loop's condition depends on, in any iteration.
// It also returns the constants, and the ops inside the loop, that compute them.
func (w whileLoop) drivers() (values []*ir.Value, ops []*ir.Op) {
	tested, updated, inits := w.test.Operands(), w.next.Operands(), w.op.Operands()
	before, after := w.op.Regions[0].Args(), w.op.Regions[1].Args()
	seen, called := map[*ir.Value]bool{}, map[*ir.Op]bool{}
	add := func(from []*ir.Value, i int) {
		if 0 <= i && i < len(from) && !seen[from[i]] {
			values, seen[from[i]] = append(values, from[i]), true
		}
	}
	add(tested, 0)
	for next := 0; next < len(values); next++ {
		v := values[next]
		switch def := v.Def(); {
		case def == nil:
		case def.Kind == graph.Constant:
			ops = append(ops, def)
		case isInside(def, w.op) || called[def.Func()]:
			ops = append(ops, def)
			if callee := def.Callee(); callee != nil && callee.Return() != nil {
				called[callee], ops = true, append(ops, callee)
				add(callee.Return().Operands(), slices.Index(def.Results, v))
			}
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
		add(updated, i)
		add(inits, i)
	}
	return values, ops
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
