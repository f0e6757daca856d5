package formats

import (
	"slices"

	"opreduce/formats/internal/shapes"
	"opreduce/reduce"
)

// coarsely keeps the passes of a slow program from bisecting its sizes. Each step would take
// a slow run, only to bring the cost to the edge of what is accepted, where noise decides.
func coarsely(passes []reduce.Pass) []reduce.Pass {
	passes = slices.Clone(passes)
	for i, pass := range passes {
		if pass.Name == shapes.Shrink.Name {
			passes[i].List = func(p reduce.Program, level int) *reduce.Edits {
				if level >= shapes.CoarseLevels {
					return nil
				}
				return pass.List(p, level)
			}
		}
	}
	return passes
}
