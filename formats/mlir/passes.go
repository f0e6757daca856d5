package mlir

import (
	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/reduce"
)

func schedule(clues reduce.Clues) []reduce.Pass {
	results := dropResults
	if !clues.Invalid { // a compiler drops an op whose result goes
		results = graph.Waiting(results)
	}
	structure := []reduce.Pass{simplifyInterface, dropBlocks, promoteBlock, dropBranches, dropLanes, dropOperands, foldSplats, results, dropMasks, dropSinks, stopLoops, dropTerminators(clues.Invalid)}
	details := []reduce.Pass{dropSettings(clues), tidyUp, shrinkReproducer, cutProducts, shapes.Shrink, simplifyConstants}
	if !clues.Invalid {
		// A tool stops at the first error of an invalid input, so it would not see what these break.
		details = append(details, staticSizes, zeroSubscripts, shapes.Squeeze, askingFirst(dropAttributes), plainElements, integersOnly, dropEntries)
	}
	weights, early, last := []reduce.Pass{dropWeights}, []reduce.Pass{dropAddressing, shapes.Early}, []reduce.Pass{shapes.Shorten}
	if hidesItsReason(clues.Message) {
		for _, passes := range [][]reduce.Pass{weights, early, structure, details, last} {
			for i, pass := range passes {
				passes[i] = keepingCauses(pass)
			}
		}
	}
	return graph.Schedule(graph.Extras{
		Weights: weights, Early: early, Calls: []reduce.Pass{inlineCalls}, Structure: structure, Details: details, Last: last,
	})
}

// An action is one edit of a tree.
type action func()

// pass makes a pass of a function that lists the edits of a tree, and reports
// whether the level exists. The list is made again, on a new tree, for each candidate.
func pass(name string, strategy reduce.Strategy, list func(p *program, e *edit.Editor, level int) ([]action, bool)) reduce.Pass {
	return reduce.Pass{Name: name, Strategy: strategy, List: func(current reduce.Program, level int) *reduce.Edits {
		p := current.(*program)
		actions, ok := list(p, edit.New(p.parse()), level)
		if !ok {
			return nil
		}
		return &reduce.Edits{Weights: make([]int, len(actions)), Apply: func(chosen []int) reduce.Program {
			e := edit.New(p.parse())
			actions, _ := list(p, e, level)
			for _, i := range chosen {
				actions[i]()
			}
			return p.finish(e)
		}}
	}}
}

// simplePass is pass for edits that have one level, and mostly succeed.
func simplePass(name string, list func(p *program, e *edit.Editor) []action) reduce.Pass {
	inner := pass(name, reduce.Halve, func(p *program, e *edit.Editor, _ int) ([]action, bool) { return list(p, e), true })
	return reduce.Pass{Name: name, List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits { return inner.List(p, 0) })}
}
