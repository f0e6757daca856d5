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

// focusInTrace saves running the whole trace, which is slow, if a guess at its
// core is right. A wrong one costs nothing, as focus would have made it next.
var focusInTrace = through("focus", focus, func(p *program, level int) graph.Program {
	if traces := p.traces(); level == 0 && traces != nil && len(traces.Weights) > 0 {
		first, _ := traces.Apply([]int{0}).(graph.Program)
		return first
	}
	return nil
})

var (
	// bypassUntyped relies on Python's ops to take whatever they are given.
	bypassUntyped = through("bypass across types", graph.Bypass, func(p *program, _ int) graph.Program { return untyped{p} })
	// bypassChain comes before the cuts, all of which fail inside a chain.
	bypassChain = through("bypass across types", graph.Bypass, func(p *program, _ int) graph.Program {
		if bodyOf(p.Graph()).isChain() {
			return untyped{p}
		}
		return nil
	})
	cutToRecorded = through("cut to recorded values", graph.Cut, func(p *program, _ int) graph.Program { return withData{p} })
)

// through makes a shared pass work on another view of the program, if there is one.
func through(name string, pass reduce.Pass, view func(p *program, level int) graph.Program) reduce.Pass {
	list := pass.List
	pass.Name, pass.List = name, func(p reduce.Program, level int) *reduce.Edits {
		if viewed := view(p.(*program), level); viewed != nil {
			return list(viewed, level)
		}
		return nil
	}
	return pass
}

// afresh bases the first level of a pass on a new recording.
func afresh(pass reduce.Pass) reduce.Pass {
	return through(pass.Name, pass, func(p *program, level int) graph.Program {
		if level > 0 {
			return p
		}
		return p.refreshed()
	})
}

func restarting(pass reduce.Pass) reduce.Pass {
	pass.Restart = true
	return pass
}

type untyped struct{ *program }

func (u untyped) Graph() *graph.Graph {
	g := *u.program.Graph()
	g.Untyped = true
	return &g
}

type withData struct{ *program }

func (w withData) Rewrite(change graph.Change) graph.Program { return w.rewrite(change, true) }
