package python

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/shapes"
	"opreduce/reduce"
)

// passes puts first what removes most for a call, and last what is seldom needed.
func passes() []reduce.Pass {
	return slices.Concat(
		[]reduce.Pass{focusInTrace, trace, own("unused code", reduce.Halve), focus, shapes.Early},
		narrowing,
		[]reduce.Pass{
			restarting(own("hoist bodies", reduce.FirstOf)),
			graph.Bypass, bypassChain, graph.Cut,
			own("assertion", reduce.FirstOf),
			own("statements", reduce.Halve),
			own("unwrap", reduce.Halve),
			own("unused code", reduce.Halve),
			restarting(own("inline functions", reduce.Halve)),
			bypassUntyped, afresh(graph.CutNested),
			afresh(own("recorded values", reduce.Halve)),
			own("parameters", reduce.Halve),
			own("unused code", reduce.Halve),
			restarting(own("classes", reduce.Halve)),
			graph.MergeOps, graph.CutConstants,
			own("plain values", reduce.Halve),
			own("halve data", reduce.FirstOf),
			own("names", reduce.Halve),
			own("inline names", reduce.Halve),
			own("elements", reduce.Halve),
			shapes.Shrink, shapes.Squeeze,
			own("batch axes", reduce.Halve),
			own("plain types", reduce.Halve),
			graph.MergeInputs,
			own("subexpressions", reduce.Halve),
			own("spellings", reduce.Halve),
			own("numbers", reduce.Halve),
			graph.CutToConstants, cutToRecorded,
			own("layout", reduce.Halve),
		},
	)
}

// own returns one of the passes in helper/passes.
func own(name string, strategy reduce.Strategy) reduce.Pass {
	return reduce.Pass{Name: name, Strategy: strategy, List: func(current reduce.Program, level int) *reduce.Edits {
		p := current.(*program)
		var weights []int
		if p.must("offer", request{"program": p.script, "name": name, "level": level}, &weights); weights == nil {
			return nil
		}
		return &reduce.Edits{Weights: weights, Apply: func(chosen []int) reduce.Program {
			return p.edited("apply", request{"name": name, "level": level, "chosen": chosen})
		}}
	}}
}

// trace rewrites the input as the ops that it was recorded to run.
var trace = reduce.Pass{Name: "trace", Strategy: reduce.FirstOf, List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
	return p.(*program).traces()
})}

func restarting(pass reduce.Pass) reduce.Pass {
	pass.Restart = true
	return pass
}
