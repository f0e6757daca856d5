package python

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/shapes"
	"opreduce/reduce"
)

// passes returns first those that remove most for each run, and last those that are seldom needed.
func passes(clues reduce.Clues) []reduce.Pass {
	list := tracing(true)
	if clues.NotFinite {
		list = append(list, withFirstRecording(startAtFirstNaN))
	}
	for _, pass := range onRecordedScripts(clues) {
		list = append(list, withFirstRecording(pass))
	}
	return list
}

func onRecordedScripts(clues reduce.Clues) []reduce.Pass {
	return slices.Concat(
		onKernels(),
		focusOnFirst(flattenings),
		[]reduce.Pass{flatten},
		tracing(false),
		[]reduce.Pass{helperPass("unused code", reduce.Halve)},
		focusing,
		[]reduce.Pass{shapes.Early},
		narrowing,
		[]reduce.Pass{
			restarting(helperPass("hoist bodies", reduce.FirstOf)),
			graph.Waiting(graph.Bypass), bypassChain, graph.Waiting(graph.Cut),
			helperPass("losses", reduce.Halve),
			helperPass("checks", reduce.Halve),
			helperPass("assertion", reduce.FirstOf),
			helperPass("statements", reduce.Halve),
			helperPass("unwrap", reduce.Halve),
			helperPass("unused code", reduce.Halve),
			restarting(helperPass("inline functions", reduce.Halve)),
			graph.Waiting(bypassUntyped), withNewRecording(graph.CutNested),
			withNewRecording(helperPass("recorded values", reduce.Halve)),
			helperPass("parameters", reduce.Halve),
			helperPass("unused code", reduce.Halve),
			restarting(helperPass("classes", reduce.Halve)),
			graph.MergeOps, graph.CutConstants,
			helperPass("plain values", reduce.Halve),
			helperPass("halve data", reduce.FirstOf),
			helperPass("names", reduce.Halve),
			helperPass("inline names", reduce.Halve),
			helperPass("elements", reduce.Halve),
			shapes.Shrink, shapes.Squeeze,
			helperPass("batch axes", reduce.Halve),
			helperPass("plain types", reduce.Halve),
			graph.MergeInputs,
			helperPass("subexpressions", reduce.Halve),
			helperPass("repeated ops", reduce.Halve),
			helperPass("spellings", reduce.Halve),
		},
		// A smaller count or duration would only bring a hang to the edge of its limit, where it is flaky.
		// And other numbers could make another NaN.
		unless(clues.Hang || clues.NotFinite, helperPass("numbers", reduce.Halve)),
		[]reduce.Pass{
			helperPass("kernel options", reduce.Halve),
			helperPass("kernel constants", reduce.Halve),
			helperPass("block sizes", reduce.Halve),
			helperPass("kernel scalars", reduce.Halve),
		},
		unless(clues.NotFinite, graph.Waiting(graph.CutToConstants)),
		[]reduce.Pass{
			graph.Waiting(cutToRecorded),
			helperPass("losses", reduce.Halve),
			helperPass("gradients", reduce.Halve),
			helperPass("wrappers", reduce.Halve),
			helperPass("repeated tensors", reduce.Halve),
			helperPass("layout", reduce.Halve),
			shapes.Shorten,
		},
	)
}

// onKernels returns the passes that take the most from a script of Triton kernels.
func onKernels() []reduce.Pass {
	return []reduce.Pass{
		helperPass("launch", reduce.FirstOf),
		helperPass("pointers and masks", reduce.Halve),
		helperPass("kernel ends", reduce.FirstOf),
		helperPass("kernel cuts", reduce.Halve),
		helperPass("kernel bypasses", reduce.Halve),
		helperPass("kernel constants", reduce.Halve),
	}
}

// helperPass returns one of the passes in helper/passes.
func helperPass(name string, strategy reduce.Strategy) reduce.Pass {
	return reduce.Pass{Name: name, Strategy: strategy, List: func(current reduce.Program, level int) *reduce.Edits {
		p := current.(*program)
		var weights []int
		if p.must("offer", request{"program": p.script, "name": name, "level": level}, &weights); weights == nil {
			return nil
		}
		return &reduce.Edits{Weights: weights, Apply: func(chosen []int) reduce.Program {
			return p.edited("apply", request{"name": name, "level": level, "chosen": chosen})
		}}
	}}
}

// flatten rewrites the input as the ops that it was recorded to run.
var flatten = reduce.Pass{Name: "flatten", Strategy: reduce.FirstOf, List: reduce.OneLevel(flattenings)}

func unless(isUnfit bool, pass reduce.Pass) []reduce.Pass {
	if isUnfit {
		return nil
	}
	return []reduce.Pass{pass}
}

func restarting(pass reduce.Pass) reduce.Pass {
	pass.Restart = true
	return pass
}
