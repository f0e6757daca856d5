package python

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

// focusing holds the passes that guess where the bug is.
var focusing = []reduce.Pass{focus, onView(graph.FocusOnUnusual.Name, graph.FocusOnUnusual, func(p *program, _ int) graph.Program {
	// If the script ends at the op that the error names, focus has found that its neighbours do not suffice.
	if b := bodyOf(p.Graph()); len(b.ops) > 0 && b.op(len(b.ops)-1).Mark&graph.Named != 0 {
		return nil
	}
	return p
})}

// focus keeps the ops that the error points at, and then those on its line alone.
var focus = alternatives("focus", func(b body) []graph.Change {
	return slices.Concat(b.around(b.marked(graph.Suspect)), b.around(b.marked(graph.Named)))
})

// narrowing finds the last op that the bug needs, then the first, and joins them.
// The two are often far apart. Every cut between them loses the bug, so halving
// would spend two calls on each op of the way; bisecting from both ends does not.
var narrowing = []reduce.Pass{
	{Name: "both ends", Strategy: reduce.FirstOf, List: trimLarge},
	{Name: "last ops", Strategy: reduce.Bisect, List: reduce.OneLevel(trim(true))},
	alternatives("around the last op", func(b body) []graph.Change {
		return b.around(b.selected(func(at int) bool { return at == len(b.ops)-1 }))
	}),
	{Name: "first ops", Strategy: reduce.Bisect, List: reduce.OneLevel(trim(false))},
	alternatives("join", func(b body) []graph.Change {
		ends := b.selected(func(at int) bool { return at == 0 || at == len(b.ops)-1 })
		return append(b.joined(ends), b.keeping(b.between(ends)))
	}),
}

const (
	fewOps  = 4   // on so few, halving is as good as bisecting
	manyOps = 256 // from here on, runs are slow, so candidates should get small soon
)

func alternatives(name string, list func(body) []graph.Change) reduce.Pass {
	return reduce.Pass{Name: name, Strategy: reduce.FirstOf, List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
		b := bodyOf(p.(*program).Graph())
		if len(b.ops) <= fewOps {
			return nil
		}
		return offerOneOf(p, list(b))
	})}
}

// around returns ever larger guesses at what the given ops need.
func (b body) around(ops selection) []graph.Change {
	if !slices.Contains(ops, true) {
		return nil
	}
	guesses := []graph.Change{b.joined(ops)[0], b.keeping(b.upstream(ops, 2)), b.keeping(b.upstream(ops, len(ops)))}
	touching := b.selected(func(at int) bool {
		return ops[at] && slices.ContainsFunc(b.sources[at], func(source int) bool { return ops[source] })
	})
	// Of many ops, most are innocent, and joining them would only mix up their types.
	if slices.Contains(touching, true) || ops.count() > fewOps {
		return slices.Insert(guesses, 0, b.keeping(ops))
	}
	return guesses
}

// joined returns the given ops feeding each other directly, and then through only
// the ops that change a type.
func (b body) joined(ops selection) []graph.Change {
	typeOf := func(op *graph.Op) string { return b.graph.Values[op.Results[0]].Type }
	return []graph.Change{
		b.joining(ops, func(_, _ *graph.Op) bool { return false }),
		b.joining(ops, func(op, source *graph.Op) bool { return typeOf(op) != typeOf(source) }),
	}
}

// A bisection covers up to 2^trimBits ops. Each level tries to cut one power of two of
// them, from the largest down, so it need not remember earlier levels.
const trimBits = 20

// trimLarge works from both ends at once, so that candidates shrink quickly. Once it has
// tried to cut some number of ops from each end, the first and last needed ops lie within
// that many of the ends, so it also tries to bypass what lies between.
func trimLarge(p reduce.Program, level int) *reduce.Edits {
	b := bodyOf(p.(*program).Graph())
	n, count := len(b.ops), 1<<(trimBits-level/3)
	if count < manyOps || n <= manyOps {
		return nil
	}
	var changes []graph.Change
	// Each count has three levels: drop the end, drop the start, bypass the middle.
	switch move := level % 3; {
	case move == 0 && count < n:
		changes = append(changes, b.keeping(b.selected(func(at int) bool { return at < n-count })))
	case move == 1 && count < n:
		changes = append(changes, b.keeping(b.selected(func(at int) bool { return at >= count })))
	case move == 2 && 2*count < n:
		changes = append(changes, b.joined(b.selected(func(at int) bool { return at < count || at >= n-count }))[1])
	}
	return offerOneOf(p, changes)
}

// trim bisects for the last op that the bug needs, or for the first, which is likely to be an
// unusual one. If the error names the last op, there is nothing to find.
func trim(fromEnd bool) func(reduce.Program) *reduce.Edits {
	return func(p reduce.Program) *reduce.Edits {
		b := bodyOf(p.(*program).Graph())
		n := len(b.ops)
		if n <= fewOps || fromEnd && b.op(n-1).Mark&graph.Named != 0 {
			return nil
		}
		weights := b.weights()
		if fromEnd {
			slices.Reverse(weights)
		}
		return &reduce.Edits{Weights: weights, Apply: func(chosen []int) reduce.Program {
			count := len(chosen)
			if chosen[0] > 0 {
				return nil
			}
			return p.(*program).Rewrite(b.keeping(b.selected(func(at int) bool { return fromEnd && at < n-count || !fromEnd && at >= count })))
		}}
	}
}

// weights gives the ops their odds, and a third as much in equal shares in case those are wrong.
func (b body) weights() []int {
	odds, total := b.graph.Odds(), 0.0
	for _, op := range b.ops {
		total += odds[op]
	}
	weights := make([]int, len(b.ops))
	for at, op := range b.ops {
		weights[at] = int(3e6*odds[op]/total) + 1e6/len(b.ops)
	}
	return weights
}

// offerOneOf offers changes that are alternatives, for a pass of strategy FirstOf.
func offerOneOf(p reduce.Program, changes []graph.Change) *reduce.Edits {
	return graph.Offer(changes, func(chosen []graph.Change) reduce.Program { return p.(*program).Rewrite(chosen[0]) })
}
