package graph

import (
	"slices"

	"opreduce/reduce"
)

// Extras are a format's own passes, by where they run.
type Extras struct {
	Early     []reduce.Pass // make every later run cheaper
	Calls     []reduce.Pass // flatten the functions that are left, before ops are cut
	Structure []reduce.Pass // remove what the graph does not show
	Details   []reduce.Pass // attributes, shapes and names
}

// Schedule returns the shared passes with a format's own. What removes most for
// a call comes first; what is seldom needed comes last, where it is tried once,
// on the final program.
func Schedule(own Extras) []reduce.Pass {
	return slices.Concat(
		[]reduce.Pass{focusOnSuspects},
		own.Early,
		[]reduce.Pass{cutSymbols},
		own.Calls,
		[]reduce.Pass{promoteLarge, Cut, promoteOuter, inlineBodies, CutNested, Bypass, MergeOps},
		own.Structure,
		[]reduce.Pass{CutConstants},
		own.Details,
		[]reduce.Pass{MergeInputs, CutToConstants},
	)
}
