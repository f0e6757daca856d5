package mlir

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// dropResults removes the results of functions and the arguments that no op reads.
var dropResults = simplePass("arguments and results", func(_ *program, e *edit.Editor) []action {
	var args, results []action
	ops, read := e.File.Ops(), map[*ir.Value]bool{} // by more than a return
	for _, op := range ops {
		for t := range op.Uses() {
			read[t.Value] = read[t.Value] || !op.IsTerminator() || !op.Parent().IsFunc
		}
	}
	for _, op := range ops {
		if e.FreeArgs(op) {
			for i, v := range op.FuncArgs() {
				if v.Uses == 0 {
					args = append(args, func() { e.DropArg(op, i) })
				}
			}
		}
		if e.FreeResults(op) {
			for i := range op.Return().Operands() {
				if !slices.ContainsFunc(e.Referrers(op), func(call *ir.Op) bool { return i < len(call.Results) && read[call.Results[i]] }) {
					results = append(results, func() { e.DropResult(op, i) })
				}
			}
		}
		for _, r := range op.Regions {
			if len(r.Blocks) == 1 {
				continue
			}
			idle := idleArgs(r)
			for _, b := range r.Blocks[1:] {
				for _, v := range b.Args {
					if idle[v] {
						args = append(args, func() { e.DropBlockArg(b, v) })
					}
				}
			}
		}
	}
	return append(args, results...)
})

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

// dropTerminators removes the ops that were taken for terminators by their place alone.
// From invalid input it removes the others too, since a tool stops at the first error.
func dropTerminators(invalid bool) reduce.Pass {
	return simplePass("terminators", func(_ *program, e *edit.Editor) []action {
		var actions []action
		for _, op := range e.File.Ops() {
			if op.IsTerminator() && op.Mark&graph.Pinned == 0 && (invalid || !op.NamedAsTerminator()) {
				actions = append(actions, func() { e.DropTerminator(op) })
			}
		}
		return actions
	})
}
