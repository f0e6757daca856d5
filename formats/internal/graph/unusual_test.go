package graph

import (
	"slices"
	"testing"

	"opreduce/reduce"
)

// plainChain returns a chain of adds in which some ops have other opcodes. Op 0 is its input.
func plainChain(others map[int]string) *sketch {
	const n = 40
	s := newSketch()
	s.chain(0, n)
	for i := 1; i <= n; i++ {
		if s.g.Ops[i].Code = others[i]; others[i] == "" {
			s.g.Ops[i].Code = "add"
		}
	}
	return s
}

// lastIsland returns the ops that are left when all islands but the likeliest are given up.
func (s *sketch) lastIsland() []int {
	var chosen []int
	for i := range len(FocusOnUnusual.List(s, 0).Weights) - 1 {
		chosen = append(chosen, i)
	}
	cut := s.changeOf(FocusOnUnusual, chosen...).Cut
	return s.g.where(func(i int, op *Op) bool { return op.Kind == Compute && !slices.Contains(cut, i) })
}

func TestTheLikeliestOp(t *testing.T) {
	for name, test := range map[string]struct {
		codes map[int]string
		types map[int]string
		clues reduce.Clues
		want  int
	}{
		"is of a kind that few programs have": {codes: map[int]string{5: "multiply", 10: "dot", 20: "scatter"}, want: 20},
		"is the first of its kind":            {codes: map[int]string{10: "sort", 20: "sort"}, want: 10},
		"has an odd element type":             {codes: map[int]string{10: "sort", 20: "sort"}, types: map[int]string{20: "tensor<4x2xf8E4M3FN>"}, want: 20},
		"has a dynamic size":                  {codes: map[int]string{10: "sort", 20: "sort"}, types: map[int]string{19: "f32[<=4]"}, want: 20},
		"has a long axis":                     {codes: map[int]string{10: "sort", 20: "sort"}, types: map[int]string{19: "f32[3,50000]"}, want: 20},
		"is in the name of a source file":     {codes: map[int]string{10: "sort", 20: "reduce-window"}, clues: reduce.Clues{Context: "reduce_window_rewriter.cc:12"}, want: 20},
		"is in the name of a class":           {codes: map[int]string{10: "sort", 20: "torch.aten.top_k.values"}, clues: reduce.Clues{Context: "TopKSplitter::Run"}, want: 20},
		"is of the dialect in the command":    {codes: map[int]string{10: "tensor.insert", 20: "vector.mask"}, clues: reduce.Clues{Context: "--convert-vector-to-llvm"}, want: 20},
		"has the shape in the error":          {codes: map[int]string{10: "sort", 20: "fft"}, types: map[int]string{20: "tensor<7x3xf32>"}, clues: reduce.Clues{Message: "bad f32[7,3]{1,0}"}, want: 20},
	} {
		s := plainChain(test.codes)
		for value, typ := range test.types {
			s.g.Values[value].Type = typ
		}
		for i, mark := range Marks(&s.g, make([]Label, len(s.g.Ops)), reduce.Input{Clues: test.clues}) {
			s.g.Ops[i].Mark = mark
		}
		expect(t, name, s.lastIsland(), test.want-1, test.want, test.want+1)
	}
}

func TestAnIslandKeepsWhatIsFoldedIntoItsConstants(t *testing.T) {
	s := plainChain(nil)
	first := s.add(0, Compute, "add", s.add(0, Constant, "constant"))
	second := s.add(0, Compute, "add", s.add(0, Compute, "add", first))
	scatter := s.add(0, Compute, "scatter", 40, second)
	expect(t, "left", s.lastIsland(), 40, first, first+1, second, scatter)
}

func TestAnIslandInAFunctionKeepsACallOfIt(t *testing.T) {
	s := newSketch()
	main, callee := s.body(s.add(0, Symbol, "func"), Region{}), s.body(s.add(0, Symbol, "func"), Region{})
	for range 30 {
		s.add(main, Compute, "add")
	}
	call, sort := s.add(main, Compute, "call"), s.add(callee, Compute, "sort")
	s.g.Ops[call].Regions, s.g.Regions[callee].Users = []int{callee}, append(s.g.Regions[callee].Users, call)
	expect(t, "left", s.lastIsland(), call, sort)
}

func TestAnOpHasTheOddsOfItsBody(t *testing.T) {
	s := plainChain(map[int]string{10: "fusion", 20: "fusion"})
	s.add(s.body(10, Region{Depth: 1}), Compute, "add")
	s.add(s.body(20, Region{Depth: 1}), Compute, "gather")
	expect(t, "left at the top", s.lastIsland()[:3], 19, 20, 21)
}

func TestAnIslandKeepsTheOpsThatShareItsBuffer(t *testing.T) {
	s := plainChain(nil)
	buffer := s.add(0, Input, "parameter")
	view := s.add(0, Compute, "subview", buffer)
	s.g.Values[buffer].IsBuffer, s.g.Values[view].IsBuffer = true, true
	loop := s.add(0, Compute, "for")
	s.add(s.body(loop, Region{Depth: 1}), Compute, "load", view)
	atomic := s.add(0, Compute, "atomic_rmw", buffer)
	s.g.Ops[atomic].Mark = Alluded
	expect(t, "left", s.lastIsland(), view, loop, loop+1, atomic)
}
