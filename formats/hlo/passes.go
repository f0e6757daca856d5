package hlo

import (
	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

func schedule() []reduce.Pass {
	return graph.Schedule(graph.Extras{
		Structure: []reduce.Pass{pass("loops", countLoops, skipLoops)},
		Details:   []reduce.Pass{pass("types", staticShapes, plainTypes)},
	})
}

// pass makes a pass of listings, one for each level.
func pass(name string, levels ...func(p *program) []edit) reduce.Pass {
	return reduce.Pass{Name: name, List: func(p reduce.Program, level int) *reduce.Edits {
		if level >= len(levels) {
			return nil
		}
		return graph.Offer(levels[level](p.(*program)), func(chosen []edit) reduce.Program {
			return p.(*program).apply(chosen...)
		})
	}}
}
