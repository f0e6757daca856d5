package python

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

// focus keeps the ops that the error points at, and then those on its line alone.
var focus = alternatives("focus", func(b body) []graph.Change {
	return slices.Concat(b.around(b.marked(graph.Suspect)), b.around(b.marked(graph.Named)))
})

// narrowing finds the last op that the bug needs, then the first, and joins them.
// The two are often far apart. Every cut between them loses the bug, so halving
// would spend two calls on each op of the way; bisecting from both ends does not.
var narrowing = []reduce.Pass{
	{Name: "last ops", Strategy: reduce.Singly, List: trim(true)},
	alternatives("around the last op", func(b body) []graph.Change {
		return b.around(b.selected(func(at int) bool { return at == len(b.ops)-1 }))
	}),
	{Name: "first ops", Strategy: reduce.Singly, List: trim(false)},
	alternatives("join", func(b body) []graph.Change {
		ends := b.selected(func(at int) bool { return at == 0 || at == len(b.ops)-1 })
		return append(b.joined(ends), b.keeping(b.between(ends)))
	}),
}

const (
	fewOps  = 4   // halving does as well on so few
	manyOps = 256 // from here on it matters more that candidates get small soon
)

func alternatives(name string, list func(body) []graph.Change) reduce.Pass {
	return reduce.Pass{Name: name, Strategy: reduce.FirstOf, List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
		b := bodyOf(p.(*program).Graph())
		if len(b.ops) <= fewOps {
			return nil
		}
		changes := list(b)
		return graph.Offer(changes, func(chosen []graph.Change) reduce.Program { return p.(*program).Rewrite(chosen[0]) })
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
	if slices.Contains(touching, true) {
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

// trim bisects by cutting one power of two of ops a level, from the largest down.
func trim(fromEnd bool) func(reduce.Program, int) *reduce.Edits {
	const bits = 20
	return func(p reduce.Program, level int) *reduce.Edits {
		b := bodyOf(p.(*program).Graph())
		if level > bits || len(b.ops) <= fewOps {
			return nil
		}
		n, step := len(b.ops), 1<<(bits-level)
		var spans [][2]int
		if step < n && fromEnd && (step >= manyOps || !b.marked(graph.Named)[n-1]) {
			spans = append(spans, [2]int{n - step, n})
		}
		if step < n && (!fromEnd || step >= manyOps) {
			spans = append(spans, [2]int{0, step})
		}
		return graph.Offer(spans, func(chosen [][2]int) reduce.Program {
			return p.(*program).Rewrite(b.keeping(b.selected(func(at int) bool {
				return !slices.ContainsFunc(chosen, func(span [2]int) bool { return span[0] <= at && at < span[1] })
			})))
		})
	}
}
