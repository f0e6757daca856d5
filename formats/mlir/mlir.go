// Package mlir reduces MLIR text of any dialect, in generic or custom form, valid
// or not. It needs no MLIR tool.
package mlir

import (
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// Load returns the input as a program, and the passes that reduce it. A syntax
// error is a *source.Error.
func Load(in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	text, shelf := source.Shelve(in.Text, nextLiteral)
	f, err := ir.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	ops := f.Ops()
	for i, v := range valuesOf(ops) {
		v.Origin = i
	}
	if graph.MayMark(in) {
		markOps(f, shelf.Locator(text), in)
	}
	classify(f, ops)
	p := newProgram(text, shelf, ops)
	p.measure(f)
	return p, schedule(in.Clues), nil
}

func schedule(clues reduce.Clues) []reduce.Pass {
	structure := []reduce.Pass{dropBlocks, promoteBlock, dropLanes, dropOperands, foldSplats, dropResults, stopLoops, dropTerminators(clues.Invalid)}
	details := []reduce.Pass{tidyUp, shrinkReproducer, shapes.Shrink, simplifyConstants}
	if !clues.Invalid {
		// Behind the first error of an invalid input, these could make nonsense unnoticed.
		details = append(details, shapes.Squeeze, dropAttributes, plainElements)
	}
	passes := graph.Schedule(graph.Extras{Early: []reduce.Pass{dropWeights, shapes.Early}, Structure: structure, Details: details})
	afterSymbols := 1 + slices.IndexFunc(passes, func(p reduce.Pass) bool { return p.Name == graph.Symbols.Name })
	return slices.Insert(passes, afterSymbols, inlineCalls)
}

// nextLiteral finds a hex string, or the list of numbers in dense<[...]>. Both must
// be on one line, so that shelving leaves the lines of ops as they are.
func nextLiteral(text string) (start, end int) {
	for start = range len(text) {
		switch {
		case text[start] == '"' && strings.HasPrefix(text[start:], `"0x`):
			if n := strings.IndexByte(text[start+1:], '"'); n >= 0 && strings.IndexByte(text[start:start+n], '\n') < 0 {
				return start, start + n + 2
			}
		case text[start] == '[' && strings.HasSuffix(text[:start], "dense<"):
			if end = len(text) - len(strings.TrimLeft(text[start:], "[](), .+-0123456789abcdefABCDEFxtruls")); strings.HasPrefix(text[end:], ">") {
				return start, end
			}
		}
	}
	return -1, -1
}
