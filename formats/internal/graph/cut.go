package graph

import (
	"slices"

	"opreduce/reduce"
)

// The passes that remove ops.
var (
	// cutSymbols drops functions and globals, the outer ones first.
	cutSymbols = reduce.Pass{Name: "symbols", List: list(func(p Program, g *Graph, level int) *reduce.Edits {
		if g.hasOneLargeFunction() {
			return nil
		}
		return cutAtDepth(p, g, Symbol, level)
	})}
	// Cut removes the ops of entries and function bodies.
	Cut = reduce.Pass{Name: "cut", List: listOnce(func(p Program, g *Graph) *reduce.Edits {
		return cutAtDepth(p, g, Compute, 0)
	})}
	// CutNested removes the ops inside loops, fusions and other bodies, level by level.
	CutNested = reduce.Pass{Name: "cut nested", List: list(func(p Program, g *Graph, level int) *reduce.Edits {
		return cutAtDepth(p, g, Compute, level+1)
	})}
	// CutConstants turns constants into inputs.
	CutConstants = reduce.Pass{Name: "constants to inputs", List: listOnce(cutConstants)}
	// CutToConstants turns ops into constants, for bugs that an input hides.
	CutToConstants = reduce.Pass{Name: "cut to constants", List: listOnce(cutToConstants)}
)

// hasOneLargeFunction reports whether most ops of a large program are in the body of one
// function. To drop the others would gain little, and each try would cost a full compile.
func (g *Graph) hasOneLargeFunction() bool {
	const largeProgram = 1000 // ops
	return len(g.Ops) > largeProgram && slices.ContainsFunc(g.Regions, func(r Region) bool {
		return len(r.Users) > 0 && g.Ops[r.Users[0]].Kind == Symbol && 4*len(r.Ops) > 3*len(g.Ops) && g.Ops[r.Ops[0]].Kind != Symbol
	})
}

func cutAtDepth(p Program, g *Graph, kind Kind, depth int) *reduce.Edits {
	if g.where(func(_ int, op *Op) bool { return op.Kind == kind && g.Regions[op.Region].Depth >= depth }) == nil {
		return nil
	}
	ops := g.removable(func(_ int, op *Op) bool { return op.Kind == kind && g.Regions[op.Region].Depth == depth })
	edits := offerCuts(p, g, AsInput, ops)
	edits.SomeFail = depth == 0 && g.marked(Pinned) == nil // an empty program seldom fails
	return edits
}

func offerCuts(p Program, g *Graph, filler Filler, ops []int) *reduce.Edits {
	edits := offerChanges(p, ops, func(c *Change, op int) { c.Cut, c.Filler = append(c.Cut, op), filler })
	sizes := g.sizes()
	for i, op := range ops {
		edits.Weights[i] = 1
		for _, r := range g.Ops[op].Regions {
			edits.Weights[i] += sizes[r] / max(len(g.Regions[r].Users), 1)
		}
	}
	return edits
}

// guarded returns the constants that feed the op which the error names. With an
// input instead of them, the op can fail for a new reason, in the same words.
func (g *Graph) guarded() map[int]bool {
	guarded := map[int]bool{}
	for work := g.marked(Named); len(work) > 0; work = work[1:] {
		for _, v := range g.Ops[work[0]].Operands {
			if def := g.Values[v].Op; def != None && g.Ops[def].Kind == Constant && !guarded[def] {
				guarded[def] = true
				work = append(work, def)
			}
		}
	}
	return guarded
}

func cutConstants(p Program, g *Graph) *reduce.Edits {
	guarded := g.guarded()
	return offerCuts(p, g, AsInput, g.removable(func(i int, op *Op) bool { return op.Kind == Constant && !guarded[i] }))
}

func cutToConstants(p Program, g *Graph) *reduce.Edits {
	users := g.users()
	return offerCuts(p, g, AsConstant, g.removable(func(i int, op *Op) bool {
		for _, user := range users[i] {
			if op.Kind == Compute && g.Ops[user].Kind == Compute && g.Ops[user].Follows != i {
				return true
			}
		}
		return false
	}))
}
