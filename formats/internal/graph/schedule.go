package graph

import (
	"slices"

	"opreduce/reduce"
)

// Extras are a format's own passes, by where they run.
type Extras struct {
	Weights   []reduce.Pass // drop huge constants, which would make even a candidate of few ops large
	Early     []reduce.Pass // make every later run cheaper
	Calls     []reduce.Pass // flatten the functions that are left, before ops are cut
	Structure []reduce.Pass // remove what the graph does not show
	Details   []reduce.Pass // attributes, shapes and names
	Last      []reduce.Pass // polish
}

// Schedule returns the shared passes with a format's own. Passes that remove the most for
// each oracle call come first. Those that seldom help come last, so that they run only
// once, on the final program.
func Schedule(own Extras) []reduce.Pass {
	return slices.Concat(
		[]reduce.Pass{focusOnSuspects},
		own.Weights,
		[]reduce.Pass{FocusOnUnusual},
		own.Early,
		[]reduce.Pass{cutSymbols},
		own.Calls,
		[]reduce.Pass{promoteLarge, Waiting(Cut), promoteOuter, inlineBodies},
		// A cut in a body leaves what fed it unused, and a bypass does not.
		[]reduce.Pass{Waiting(Bypass), Waiting(CutNested), MergeOps},
		own.Structure,
		[]reduce.Pass{CutConstants},
		own.Details,
		[]reduce.Pass{MergeInputs, Waiting(CutToConstants)},
		own.Last,
	)
}
