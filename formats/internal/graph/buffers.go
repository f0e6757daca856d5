package graph

import "slices"

// mostSharers is the number of ops above which a buffer is used everywhere, and so ties none together.
const mostSharers = 8

// sharers returns, for each op outside any body, those that touch a buffer which it touches.
// Such ops depend on each other, though no value passes between them.
func (g *Graph) sharers() map[int][]int {
	if !slices.ContainsFunc(g.Values, func(v Value) bool { return v.IsBuffer }) {
		return nil
	}
	bufferOf, touching := g.buffers(), map[int][]int{}
	for i, op := range g.Ops {
		if op.Kind != Compute || g.isCall(i) {
			continue
		}
		for _, v := range slices.Concat(op.Operands, op.Results) {
			if !g.Values[v].IsBuffer {
				continue
			}
			buffer, owner := bufferOf(v), g.outermost(i)
			if ops := touching[buffer]; len(ops) <= mostSharers && !slices.Contains(ops, owner) {
				touching[buffer] = append(ops, owner)
			}
		}
	}
	sharers := map[int][]int{}
	for _, ops := range touching {
		for _, op := range ops {
			if len(ops) <= mostSharers {
				sharers[op] = append(sharers[op], ops...)
			}
		}
	}
	return sharers
}

// buffers returns a function that gives one value for all that may be the same buffer:
// a view and what it is made of, or an argument and what a call passes for it.
func (g *Graph) buffers() func(value int) int {
	sameAs := map[int]int{}
	first := func(v int) int {
		for earlier, ok := sameAs[v]; ok; earlier, ok = sameAs[v] {
			v = earlier
		}
		return v
	}
	join := func(a, b int) {
		if x, y := first(a), first(b); x != y && g.Values[a].IsBuffer && g.Values[b].IsBuffer {
			sameAs[max(x, y)] = min(x, y)
		}
	}
	arguments := map[int][]int{}
	for i, v := range g.Values {
		if v.Op == None {
			arguments[v.Region] = append(arguments[v.Region], i)
		}
	}
	for i, op := range g.Ops {
		if g.isCall(i) {
			taken := arguments[op.Regions[len(op.Regions)-1]]
			for at := range min(len(taken), len(op.Operands)) {
				join(taken[at], op.Operands[at])
			}
		} else if len(op.Results) > 0 && len(op.Operands) > 0 {
			join(op.Results[0], op.Operands[0])
		}
	}
	return first
}
