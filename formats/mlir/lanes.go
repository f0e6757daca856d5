package mlir

import (
	"slices"

	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// dropLanes removes loop-carried values, results of branches, and inputs of
// variadic reductions, sorts and scatters.
var dropLanes = simplePass("carried values", func(_ *program, e *edit.Editor) []action {
	var actions []action
	for _, op := range e.File.Ops() {
		lanes, ok := edit.LanesOf(op)
		if !ok || len(op.Results) == 1 && op.IsHLO() {
			continue
		}
		drivers := map[*ir.Value]bool{}
		if w, ok := asWhile(op); ok {
			values, _ := w.drivers()
			for _, v := range values {
				drivers[v] = v.Op == op
			}
		}
		for i, result := range op.Results {
			if !slices.ContainsFunc(lanes.Values(i), func(v *ir.Value) bool { return drivers[v] }) {
				actions = append(actions, func() { e.DropLane(result) })
			}
		}
	}
	return actions
})
