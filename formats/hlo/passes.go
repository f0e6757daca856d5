package hlo

import (
	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/shapes"
	"opreduce/reduce"
)

func schedule() []reduce.Pass {
	return graph.Schedule(graph.Extras{
		Weights: []reduce.Pass{pass("huge literals", hugeLiterals(graph.AsInput), hugeLiterals(graph.AsConstant))},
		Early: []reduce.Pass{
			// XLA unrolls a loop that runs once.
			pass("loop counters", countLoops(2), countLoops(1000)),
			shapes.Early,
		},
		Structure: []reduce.Pass{
			pass("tuples", foldTuples, dropUnused, dropElements, dropLanes, dropParts),
			pass("loops", skipLoops, onlyCount),
		},
		Details: []reduce.Pass{
			pass("names and metadata", allCosmetics, cosmetics),
			pass("attributes", attributeKinds, singleAttributes),
			shapes.Shrink, shapes.Squeeze,
			graph.Bypass, // slices and reshapes now often keep their shape
			pass("types", staticShapes, plainTypes),
			pass("constants", foldBroadcasts, operandsToConstants, useParameters, constantsTo(0), constantsTo(1)),
			pass("computations", shareComputations),
		},
		Last: []reduce.Pass{shapes.Shorten},
	})
}

// A view is a program and a parse of it, from which a pass lists edits.
type view struct {
	*program
	module *module
}

// An edit changes a module. It finds ops by id, as it was listed on another parse.
type edit func(e *editor)

// pass makes a pass of listings, one for each level.
func pass(name string, levels ...func(p view) []edit) reduce.Pass {
	return reduce.Pass{Name: name, List: func(listed reduce.Program, level int) *reduce.Edits {
		if level >= len(levels) {
			return nil
		}
		p := listed.(*program)
		return graph.Offer(levels[level](view{p, p.parse()}), func(chosen []edit) reduce.Program { return p.apply(chosen...) })
	}}
}
