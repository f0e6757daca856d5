package graph

import (
	"maps"
	"slices"

	"opreduce/reduce"
)

// focusOnSuspects cuts everything but the neighbourhood of the ops that the error points at.
var focusOnSuspects = reduce.Pass{Name: "focus", Strategy: reduce.FirstOf, List: listOnce(focus)}

// smallProgram is the size below which halving is as quick as guessing.
const smallProgram = 24

func focus(p Program, g *Graph) *reduce.Edits {
	var changes []Change
	suspects := g.marked(Suspect)
	if len(suspects) > 0 && len(g.Ops) > smallProgram {
		users := g.users()
		home := g.Ops[suspects[0]].Region
		together := !slices.ContainsFunc(suspects, func(op int) bool { return g.Ops[op].Region != home })
		for _, radius := range []int{0, 2} {
			near := g.neighbourhood(suspects, radius, users)
			if len(near) > len(g.Ops)/2 {
				break
			}
			if together && g.Regions[home].Promotable {
				changes = append(changes, Change{Promote: []int{home}, Cut: g.allBut(near, home)})
			}
			changes = append(changes, Change{Cut: g.allBut(near, None)})
		}
	}
	return Offer(changes, func(chosen []Change) reduce.Program {
		// A guess that removes little costs as much as the input, and tells no more than a halving.
		if next := rewriteKeepingPinned(p, chosen[0]); next != nil && 4*next.Size().Ops <= 3*p.Size().Ops {
			return next
		}
		return nil
	})
}

// neighbourhood returns the ops within radius of the given ones. Inputs and
// constants have users everywhere, so they do not make neighbours.
func (g *Graph) neighbourhood(ops []int, radius int, users [][]int) []int {
	near := map[int]bool{}
	for ; radius >= 0; radius-- {
		var next []int
		for _, op := range ops {
			if near[op] {
				continue
			}
			near[op] = true
			next = append(next, users[op]...)
			for _, v := range g.Ops[op].Operands {
				next = append(next, g.Values[v].Op)
			}
		}
		ops = slices.DeleteFunc(next, func(op int) bool { return op == None || g.Ops[op].Kind != Compute })
	}
	return slices.Sorted(maps.Keys(near))
}

// allBut returns the ops to cut so that only near, and what holds it, is left.
// Unless only is None, it looks at that region alone.
func (g *Graph) allBut(near []int, only int) []int {
	keep := map[int]bool{}
	for _, op := range near {
		g.withHolders(keep, op)
	}
	open, called := map[int]bool{}, map[int]bool{}
	for op := range keep {
		open[g.Ops[op].Region] = true
		for _, r := range g.Ops[op].Regions {
			called[r] = true
		}
	}
	return g.removable(func(i int, op *Op) bool {
		if keep[i] || !open[op.Region] || only != None && op.Region != only {
			return false
		}
		return op.Kind == Compute || op.Kind == Symbol && len(op.Regions) > 0 && !called[op.Regions[0]]
	})
}
