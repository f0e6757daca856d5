package graph

import "opreduce/reduce"

// Offer makes Edits of items, all of one weight.
func Offer[T any](items []T, apply func(chosen []T) reduce.Program) *reduce.Edits {
	return &reduce.Edits{Weights: make([]int, len(items)), Apply: func(chosen []int) reduce.Program {
		picked := make([]T, len(chosen))
		for i, c := range chosen {
			picked[i] = items[c]
		}
		return apply(picked)
	}}
}

// offerChanges makes Edits of items that each add to a Change.
func offerChanges[T any](p Program, items []T, add func(*Change, T)) *reduce.Edits {
	return Offer(items, func(chosen []T) reduce.Program {
		change := Change{Forward: map[int]int{}}
		for _, item := range chosen {
			add(&change, item)
		}
		return rewriteKeepingPinned(p, change)
	})
}

// rewriteKeepingPinned declines a change that takes a pinned op along.
func rewriteKeepingPinned(p Program, change Change) reduce.Program {
	pinned, next := len(p.Graph().marked(Pinned)), p.Rewrite(change)
	if next == nil || pinned > 0 && len(next.Graph().marked(Pinned)) < pinned {
		return nil
	}
	return next
}

// list adapts a listing over the graph to reduce.Pass.List.
func list(f func(p Program, g *Graph, level int) *reduce.Edits) func(reduce.Program, int) *reduce.Edits {
	return func(p reduce.Program, level int) *reduce.Edits {
		return f(p.(Program), p.(Program).Graph(), level)
	}
}

// listOnce is list for a pass that has one level.
func listOnce(f func(p Program, g *Graph) *reduce.Edits) func(reduce.Program, int) *reduce.Edits {
	return reduce.OneLevel(func(p reduce.Program) *reduce.Edits { return f(p.(Program), p.(Program).Graph()) })
}
