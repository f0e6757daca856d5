package mlir

import (
	"sync"

	"opreduce/formats/mlir/internal/edit"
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
