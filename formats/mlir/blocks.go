package mlir

import (
	"slices"
	"sync"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// dropBlocks first joins and removes blocks as they are. At level n it sends
// conditional branches to their nth successor.
var dropBlocks = pass("blocks", reduce.Halve, func(_ *program, e *edit.Editor, level int) ([]action, bool) {
	var actions []action
	for _, op := range e.File.Ops() {
		for _, r := range op.Regions {
			if len(r.Blocks) == 1 || op.Dialect() == "spirv" && !op.IsFunc { // its loops prescribe their blocks
				continue
			}
			edges, touch := edit.Edges(r), sync.OnceFunc(func() { e.Last(func() { e.Straighten(r) }) })
			if level == 0 {
				actions = append(actions, touch)
				continue
			}
			for _, b := range r.Blocks {
				if n := len(edges[b]); n > 1 && level <= n && edit.CanJump(b.Last()) && len(b.Last().Results) == 0 {
					actions = append(actions, func() {
						e.Jump(b, edges[b][level-1])
						touch()
					})
				}
			}
		}
	}
	return actions, actions != nil
})

// promoteBlock makes one block all of its function, which frees its ops from a loop.
var promoteBlock = pass("promote block", reduce.FirstOf, func(_ *program, e *edit.Editor, level int) ([]action, bool) {
	var actions []action
	for _, fn := range e.CalleesFirst() {
		blocks := fn.Regions[0].Blocks
		for _, b := range blocks {
			if len(blocks) > 1 && e.FreeResults(fn) && slices.ContainsFunc(b.Ops, func(op *ir.Op) bool { return op.Kind == graph.Compute }) {
				actions = append(actions, func() { e.Promote(b) })
			}
		}
	}
	return actions, level == 0
})
