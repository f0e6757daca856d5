package python

import (
	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

// startAtFirstNaN cuts the first flattening down to the first op whose result is not finite.
// To find that op, it runs a variant that returns every value.
var startAtFirstNaN = reduce.Pass{Name: "first NaN", Strategy: reduce.FirstOf, List: reduce.OneLevel(func(current reduce.Program) *reduce.Edits {
	ways := flattenings(current)
	if ways == nil || len(ways.Weights) == 0 || current.(*program).input.FirstNotFinite == nil {
		return nil
	}
	flat, ok := ways.Apply([]int{0}).(*program)
	if !ok {
		return nil
	}
	var exposed struct {
		Text string
		Ops  []int
	}
	if flat.must("expose", request{"program": flat.script}, &exposed); len(exposed.Ops) <= fewOps {
		return nil
	}
	output, found := flat.input.FirstNotFinite(reduce.Candidate{Text: flat.shelf.expand(exposed.Text)})
	if !found || output >= len(exposed.Ops) {
		return nil
	}
	return graph.StartAt(flat, exposed.Ops[output])
})}
