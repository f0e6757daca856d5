package python

import (
	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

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

// untyped lets any value stand in for any other.
type untyped struct{ *program }

func (u untyped) Graph() *graph.Graph {
	g := *u.program.Graph()
	g.Untyped = true
	return &g
}

// withData fills each cut with the values that were recorded.
type withData struct{ *program }

func (w withData) Rewrite(change graph.Change) graph.Program { return w.rewrite(change, true) }
