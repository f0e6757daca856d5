// Package mlir reduces MLIR text of any dialect, in generic or custom form, valid
// or not. It needs no MLIR tool.
package mlir

import (
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// Load returns the input as a program, and the passes that reduce it. A syntax
// error is a *source.Error.
func Load(in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	f, text, shelf, err := source.ParseShelved(in.Text, nextLiteral, parseInput)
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
	p.input, p.needsMain = p, hasMain(f) && slices.ContainsFunc(ops, (*ir.Op).IsHLO)
	p.adviser = newAdviser(in)
	p.needsKernel = isOneKernel(f)
	p.measure(f)
	return p, schedule(in.Clues), nil
}

// parseInput also checks the depth of calls, which no edit makes greater.
func parseInput(text string) (*ir.File, error) {
	f, err := ir.Parse(text)
	if err != nil {
		return nil, err
	}
	return f, ir.CheckCallDepth(f, text)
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
