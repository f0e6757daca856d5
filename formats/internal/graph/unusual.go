package graph

import (
	"cmp"
	"slices"

	"opreduce/reduce"
)

// FocusOnUnusual cuts everything but islands: an op that is likelier than most to hold the bug,
// with its neighbours. It bisects for the island that the bug needs, and then for the op.
// Its candidates are small, so a wrong guess costs a short run.
var FocusOnUnusual = reduce.Pass{Name: "focus on unusual ops", Strategy: reduce.Bisect, List: list(focusOnUnusual)}

const (
	mostIslands = 48
	// fewestIslands is the number of ops from which islands are quicker than halving.
	fewestIslands = 8
	// surprise is the share of bugs that are expected to be in no island.
	surprise = 0.15
)

func focusOnUnusual(p Program, g *Graph, level int) *reduce.Edits {
	if level > 1 || level == 0 && (len(g.Ops) <= smallProgram || g.hasOneLargeBody()) {
		return nil
	}
	switch anchors, odds := g.anchors(); {
	case level == 0 && len(anchors) >= fewestIslands:
		edits := offerIslands(p, g, anchors, odds, 1)
		edits.Gate = true
		return edits
	case level == 1 && 1 < len(anchors) && len(anchors) < fewestIslands:
		return offerIslands(p, g, anchors, odds, 0)
	}
	return nil
}

// hasOneLargeBody reports whether one loop or call holds most ops. It would be in every island.
func (g *Graph) hasOneLargeBody() bool {
	for r, size := range g.sizes() {
		if g.Regions[r].Depth > 0 && g.Regions[r].Promotable && size >= largeBody && 2*size > len(g.Ops) {
			return true
		}
	}
	return false
}

// anchors returns the ops that can be cut freely, the likeliest first, and the odds of each op.
// An op has the odds of those in its bodies too, which cannot be cut so.
func (g *Graph) anchors() (anchors []int, odds []float64) {
	odds = g.Odds()
	for i := range g.Ops {
		if owner := g.outermost(i); owner != i {
			odds[owner] += odds[i]
		}
	}
	anchors = g.removable(func(i int, op *Op) bool { return op.Kind == Compute && g.Regions[op.Region].Depth == 0 && !g.isCall(i) })
	slices.SortStableFunc(anchors, func(a, b int) int { return cmp.Compare(odds[b], odds[a]) })
	return anchors, odds
}

// outermost returns the op outside any body that op goes with. That may be op itself.
func (g *Graph) outermost(op int) int {
	for range g.Regions[g.Ops[op].Region].Depth {
		if region := g.Regions[g.Ops[op].Region]; region.Depth > 0 && len(region.Users) > 0 {
			op = region.Users[0]
		}
	}
	for g.Ops[op].Follows != None {
		op = g.Ops[op].Follows
	}
	return op
}

// isCall reports whether an op calls a function whose own ops can be cut freely.
func (g *Graph) isCall(op int) bool {
	return g.Ops[op].Kind == Compute && slices.ContainsFunc(g.Ops[op].Regions, func(r int) bool { return g.Regions[r].Depth == 0 })
}

// offerIslands offers to give up each island, the unlikeliest first. Before them comes the
// edit that cuts what is in no island, and without which the others do nothing.
func offerIslands(p Program, g *Graph, anchors []int, odds []float64, radius int) *reduce.Edits {
	var islands [][]int
	var shares []float64
	users, foldable, sharers := g.users(), g.foldable(), g.sharers()
	covered, total, rest := map[int]bool{}, 0.0, 0.0
	for _, anchor := range anchors {
		total += odds[anchor]
		if len(islands) == mostIslands || radius > 0 && 2*len(covered) >= len(anchors) {
			rest += odds[anchor]
			continue
		}
		island := slices.Concat(g.neighbourhood([]int{anchor}, radius, users), g.constantsBehind(anchor, foldable))
		if radius > 0 {
			island = append(island, sharers[anchor]...)
		}
		island = slices.DeleteFunc(island, func(op int) bool {
			return g.isCall(op) || g.Regions[g.Ops[op].Region].Depth > 0
		})
		if slices.ContainsFunc(island, func(op int) bool { return !covered[op] }) {
			islands, shares = append(islands, island), append(shares, odds[anchor])
		}
		for _, op := range island {
			covered[op] = true
		}
	}
	if slices.ContainsFunc(anchors, func(op int) bool { return !covered[op] }) {
		islands, shares = append(islands, nil), append(shares, rest+surprise*total)
	}
	slices.Reverse(islands)
	slices.Reverse(shares)
	edits := &reduce.Edits{Apply: func(chosen []int) reduce.Program {
		if chosen[0] != 0 {
			return p
		}
		var kept []int
		for i, island := range islands {
			if _, gone := slices.BinarySearch(chosen, i); !gone {
				kept = append(kept, island...)
			}
		}
		return rewriteKeepingPinned(p, Change{Cut: g.allBut(g.withCallers(kept), None)})
	}}
	for _, share := range shares {
		edits.Weights = append(edits.Weights, int(1e6*share/total))
	}
	return edits
}

// foldable tells for each op whether it is computed from constants alone.
func (g *Graph) foldable() []bool {
	foldable := make([]bool, len(g.Ops))
	for i, op := range g.Ops {
		foldable[i] = op.Kind == Constant || op.Kind == Compute && op.Regions == nil && !slices.ContainsFunc(op.Operands, func(v int) bool {
			return g.Values[v].Op == None || !foldable[g.Values[v].Op]
		})
	}
	return foldable
}

// constantsBehind returns the nearest ops that a compiler folds into constant operands of op.
func (g *Graph) constantsBehind(op int, foldable []bool) []int {
	const most = 12
	behind := []int{op}
	for i := 0; i < len(behind) && len(behind) <= most; i++ {
		for _, v := range g.Ops[behind[i]].Operands {
			if def := g.Values[v].Op; def != None && foldable[def] && g.Ops[def].Kind == Compute && !slices.Contains(behind, def) {
				behind = append(behind, def)
			}
		}
	}
	return behind[1:]
}

// withCallers adds to ops one chain of calls that leads to each. A compiler drops a function that nothing calls.
func (g *Graph) withCallers(ops []int) []int {
	reached := map[int]bool{}
	for i := 0; i < len(ops); i++ {
		r := g.Ops[ops[i]].Region
		if users := g.Regions[r].Users; !reached[r] && len(users) > 0 {
			reached[r] = true
			ops = append(ops, users[max(slices.IndexFunc(users, g.isCall), 0)])
		}
	}
	return ops
}
