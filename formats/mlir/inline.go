package mlir

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// inlineCalls inlines, in one try, the private functions that have one call. Cuts
// then need not find each call that leads to the bug.
var inlineCalls = pass("inline calls", reduce.FirstOf, func(_ *program, e *edit.Editor, level int) ([]action, bool) {
	var callees []*ir.Op
	for _, fn := range e.CalleesFirst() {
		calls := e.Referrers(fn)
		if fn.IsPrivate() && len(calls) == 1 && calls[0].Callee() == fn && (fn.Mark|calls[0].Mark)&graph.Pinned == 0 && edit.CanInline(fn) {
			callees = append(callees, fn)
		}
	}
	return []action{func() {
		for _, fn := range slices.Backward(callees) {
			e.InlineCalls(fn)
		}
	}}, level == 0 && callees != nil
})
