package main

import "slices"

// A reducer is a row of the benchmark. Its command runs in a folder that holds the
// input, and the case's check as ./interesting (and, inverted, as ./uninteresting).
type reducer struct {
	name string
	// command is nil for opreduce as a user would run it.
	command  func(b bench, c benchCase, input string) []string
	peer     bool
	formats  []string // by default, all
	compiler string   // the only one whose bugs it reduces
	without  string   // a feature of opreduce's to turn off
}

const (
	asUser      = "opreduce"
	behindCheck = "opreduce-check"
)

var reducers = []reducer{
	{name: asUser},
	{name: behindCheck, command: func(b bench, _ benchCase, input string) []string {
		return []string{b.binary, "-j1", "--test", "./interesting", input}
	}},
	{name: "no-hints", without: "hints"},
	{name: "no-warm", without: "warm", formats: []string{"hlo", "python"}},
	{name: "no-promotion", without: "promotion"},
	{name: "mlir-reduce", peer: true, formats: []string{"mlir"}, command: func(_ bench, _ benchCase, input string) []string {
		return []string{"mlir-reduce-19", "--reduction-tree=traversal-mode=0 test=./uninteresting", input, "-o", "result.mlir"}
	}},
	{name: torchMinifier, peer: true, compiler: "inductor", command: func(_ bench, c benchCase, _ string) []string {
		return minifierCommand(c)
	}},
	{name: "cvise", peer: true, command: func(_ bench, _ benchCase, input string) []string {
		return []string{"cvise", "--not-c", "-n", "1", "./interesting", input}
	}},
	{name: "shrinkray", peer: true, command: func(_ bench, _ benchCase, input string) []string {
		return []string{"shrinkray", "--parallelism=1", "--ui=basic", "--no-llm", "./interesting", input}
	}},
	{name: "picire", peer: true, command: func(_ bench, _ benchCase, input string) []string {
		return []string{"picire", "--input", input, "--test", "./interesting", "--out", "out"}
	}},
}

func (r reducer) suits(c benchCase) bool {
	if c.File != "" { // only opreduce takes a project
		return r.name == asUser
	}
	return (r.formats == nil || slices.Contains(r.formats, c.Format)) && (r.compiler == "" || r.compiler == c.Compiler)
}
