package graph

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"opreduce/reduce"
)

// A sketch is a program that is only a graph, in which op i defines value i. It remembers
// the last change that a pass asked for.
type sketch struct {
	g      Graph
	change Change
}

func newSketch() *sketch { return &sketch{g: Graph{Regions: []Region{{}}}} }

func (s *sketch) Candidate() reduce.Candidate { return reduce.Candidate{} }
func (s *sketch) Size() reduce.Size           { return reduce.Size{} }
func (s *sketch) Graph() *Graph               { return &s.g }

func (s *sketch) Rewrite(c Change) Program {
	s.change = c
	return s
}

func (s *sketch) Identities() (codes []string) {
	for _, op := range s.g.Ops {
		codes = append(codes, op.Code)
	}
	return codes
}

func (s *sketch) add(region int, kind Kind, code string, operands ...int) int {
	i := len(s.g.Ops)
	s.g.Ops = append(s.g.Ops, Op{Code: code, Kind: kind, Operands: operands, Results: []int{i}, Region: region, Follows: None})
	s.g.Values = append(s.g.Values, Value{Type: "f32", Op: i, Region: region})
	s.g.Regions[region].Ops = append(s.g.Regions[region].Ops, i)
	return i
}

// body gives an op a region, and returns its index.
func (s *sketch) body(op int, r Region) int {
	r.Users = []int{op}
	s.g.Regions = append(s.g.Regions, r)
	s.g.Ops[op].Regions = append(s.g.Ops[op].Regions, len(s.g.Regions)-1)
	return len(s.g.Regions) - 1
}

// chain adds n ops that each read the one before, and returns the last.
func (s *sketch) chain(region, n int) int {
	last := s.add(region, Input, "input")
	for i := range n {
		last = s.add(region, Compute, "op"+strconv.Itoa(i), last)
	}
	return last
}

// changeOf returns what a pass asks for when the given edits of its first level are chosen, or all of them.
func (s *sketch) changeOf(pass reduce.Pass, chosen ...int) Change {
	edits := pass.List(s, 0)
	if chosen == nil {
		for i := range edits.Weights {
			chosen = append(chosen, i)
		}
	}
	edits.Apply(chosen)
	return s.change
}

func expect(t *testing.T, what string, got []int, want ...int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestCutLeavesWhatMustStay(t *testing.T) {
	s := newSketch()
	x := s.add(0, Input, "input")
	free, start, done := s.add(0, Compute, "free", x), s.add(0, Compute, "start", x), s.add(0, Compute, "done", x)
	counter, holder := s.add(0, Compute, "counter", x), s.add(0, Compute, "holder", x)
	body := s.body(holder, Region{Depth: 1})
	pinned, nested := s.add(body, Compute, "pinned"), s.add(body, Compute, "nested")
	s.g.Ops[done].Follows, s.g.Ops[counter].Steers, s.g.Ops[pinned].Mark = start, true, Pinned
	expect(t, "at the top", s.changeOf(Cut).Cut, free, start)
	expect(t, "in the body", s.changeOf(CutNested).Cut, nested)
	if CutNested.List(s, 1) != nil {
		t.Error("there is no second level of nesting")
	}
}

func TestACutWeighsAsMuchAsItRemoves(t *testing.T) {
	s := newSketch()
	s.add(0, Compute, "plain")
	s.chain(s.body(s.add(0, Compute, "loop"), Region{Depth: 1}), 9)
	expect(t, "weights", Cut.List(s, 0).Weights, 1, 11)
}

func TestSmallFunctionsWaitForTheLargeOne(t *testing.T) {
	for other, offered := range map[int]bool{10: false, 800: true} {
		s := newSketch()
		s.chain(s.body(s.add(0, Symbol, "func"), Region{}), 1200)
		s.chain(s.body(s.add(0, Symbol, "func"), Region{}), other)
		if got := cutSymbols.List(s, 0) != nil; got != offered {
			t.Errorf("functions of 1200 and %d ops: offered is %v", other, got)
		}
	}
}

func TestTheNamedOpKeepsItsConstants(t *testing.T) {
	s := newSketch()
	needed, other := s.add(0, Constant, "constant"), s.add(0, Constant, "constant")
	s.g.Ops[s.add(0, Compute, "named", needed)].Mark = Named
	s.add(0, Compute, "other", other)
	expect(t, "cut", s.changeOf(CutConstants).Cut, other)
}

func TestFocusKeepsTheSuspectAndThenItsNeighbours(t *testing.T) {
	s := newSketch()
	s.chain(0, 30)
	s.g.Ops[10].Mark = Suspect
	for edit, want := range [][]int{{10}, {8, 9, 10, 11, 12}} {
		cut := s.changeOf(focusOnSuspects, edit).Cut
		expect(t, "left", s.g.where(func(i int, op *Op) bool { return op.Kind == Compute && !slices.Contains(cut, i) }), want...)
	}
}

func TestBypassLooksBehindValuesOfOtherTypes(t *testing.T) {
	s := newSketch()
	source := s.chain(0, 1)
	narrow := s.add(0, Compute, "narrow", source)
	widen := s.add(0, Compute, "widen", narrow)
	s.add(0, Glue, "return", s.add(0, Compute, "last", widen))
	s.g.Values[narrow].Type = "f16"
	if got, want := s.changeOf(Bypass).Forward, map[int]int{source: 0, widen: source}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOpsMergeOnlyWithWhatTheyCanSee(t *testing.T) {
	for _, closed := range []bool{false, true} {
		s := newSketch()
		outer := s.add(0, Constant, "one")
		inner := s.add(s.body(s.add(0, Compute, "holder"), Region{Depth: 1, Closed: closed}), Constant, "one")
		if to, merged := s.changeOf(MergeOps).Forward[inner]; merged == closed || merged && to != outer {
			t.Errorf("closed is %v: merged is %v, with %d", closed, merged, to)
		}
	}
}

func TestTheLargestBodyIsPromotedFirst(t *testing.T) {
	s := newSketch()
	var bodies []int
	for _, ops := range []int{2, 50, 5} {
		bodies = append(bodies, s.body(s.add(0, Compute, "call"), Region{Depth: 1, Promotable: true}))
		s.chain(bodies[len(bodies)-1], ops)
	}
	expect(t, "second choice", s.changeOf(promoteOuter, 1).Promote, bodies[2])
	if expect(t, "large", s.changeOf(promoteLarge, 0).Promote, bodies[1]); len(promoteLarge.List(s, 0).Weights) != 1 {
		t.Error("only one body is large")
	}
}

func TestMarks(t *testing.T) {
	s := newSketch()
	var labels []Label
	for i, code := range []string{"dynamic-slice", "sort", "add", "add", "add"} {
		s.add(0, Compute, code)
		labels = append(labels, Label{
			Text: code, Name: "v." + strconv.Itoa(i), Start: reduce.Place{Line: i + 1, Column: 3}, End: reduce.Place{Line: i + 1, Column: 40},
			Sources: []reduce.Place{{File: "/src/model.py", Line: 100 + i}},
		})
	}
	clues := func(message string, places ...reduce.Place) reduce.Input {
		return reduce.Input{Clues: reduce.Clues{Message: message, Places: places}}
	}
	for name, test := range map[string]struct {
		in   reduce.Input
		op   int
		want Mark
	}{
		"a place beats a name":   {clues("v.0 is bad", reduce.Place{Line: 3, Column: 9}), 2, Suspect},
		"a debug location":       {clues("", reduce.Place{File: "model.py", Line: 104}), 4, Suspect},
		"a name beats an opcode": {clues("add v.3 follows a sort"), 3, Suspect | Named},
		"only a rare opcode":     {clues("cannot add a sort"), 1, Suspect | Named},
		"a C++ name":             {clues("in HandleDynamicSlice()"), 0, Suspect | Named},
		"the user's pattern":     {reduce.Input{Keep: regexp.MustCompile("sort")}, 1, Pinned},
		"an invalid op":          {reduce.Input{Clues: reduce.Clues{Invalid: true, Places: []reduce.Place{{Line: 2}}}}, 1, Suspect | Pinned},
	} {
		want := make([]Mark, len(labels))
		want[test.op] = test.want
		got := Marks(&s.g, labels, test.in)
		if !slices.EqualFunc(got, want, func(got, want Mark) bool { return got&Matters == want }) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestCutsWaitOnlyAtTheCore(t *testing.T) {
	for ops, want := range map[int]bool{coreOps: true, coreOps + 1: false} {
		s := newSketch()
		if s.chain(0, ops); Waiting(Cut).List(s, 0).Waits != want {
			t.Errorf("with %d ops, want Waits to be %v", ops, want)
		}
	}
}

// A sized sketch has some number of ops, and another after any change.
type sized struct {
	*sketch
	ops, opsAfter int
}

func (s sized) Size() reduce.Size      { return reduce.Size{Ops: s.ops} }
func (s sized) Rewrite(Change) Program { return sized{s.sketch, s.opsAfter, s.opsAfter} }

func TestFocusDeclinesAGuessThatRemovesLittle(t *testing.T) {
	s := newSketch()
	s.g.Ops[s.chain(0, 40)].Mark = Suspect
	for left, want := range map[int]bool{50: true, 90: false} {
		if made := focusOnSuspects.List(sized{s, 100, left}, 0).Apply([]int{0}) != nil; made != want {
			t.Errorf("a guess that leaves %d of 100 ops is made: %v", left, made)
		}
	}
}
