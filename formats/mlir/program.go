package mlir

import (
	"sync"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// A program is a text, and what the text cannot say. Each edit parses it anew, so
// that a candidate holds no tree.
type program struct {
	text    string
	shelf   source.Shelf
	marks   []graph.Mark // by op, in text order
	origins []int32      // by value, in the order of valuesOf
	tidy    []bool       // by convention
	size    reduce.Size
	graph   func() *graph.Graph
}

func newProgram(shelf source.Shelf, f *ir.File, text string) *program {
	ops := f.Ops()
	p := &program{shelf: shelf, text: text, marks: make([]graph.Mark, len(ops))}
	p.graph = sync.OnceValue(func() *graph.Graph { return buildGraph(p.parse()) })
	for i, op := range ops {
		p.marks[i] = op.Mark
	}
	for _, v := range valuesOf(ops) {
		p.origins = append(p.origins, int32(v.Origin))
	}
	classify(f, ops)
	cost := costOf(f, ops)
	cost.Tokens, cost.Bytes = source.Tokens(text), shelf.Expand(text).Len()
	cost.Shelved = cost.Bytes - len(text)
	for _, c := range conventions {
		breaches := c(f, false)
		cost.Untidy, p.tidy = cost.Untidy+breaches, append(p.tidy, breaches == 0)
	}
	p.size = cost.Size()
	return p
}

func (p *program) Candidate() reduce.Candidate { return reduce.Candidate{Text: p.shelf.Expand(p.text)} }

func (p *program) Size() reduce.Size { return p.size }

func (p *program) Graph() *graph.Graph { return p.graph() }

// valuesOf lists values in the order that the graph and origins use.
func valuesOf(ops []*ir.Op) []*ir.Value {
	values := make([]*ir.Value, 0, len(ops))
	for _, op := range ops {
		values = append(values, op.Defined()...)
	}
	return values
}

// parse returns a tree that the caller may change. Should an edit of odd syntax
// have left a text that does not parse, the tree is empty and offers no more edits.
func (p *program) parse() *ir.File {
	f, err := ir.Parse(p.text)
	if err != nil {
		f, _ = ir.Parse("")
	}
	ops := f.Ops()
	for i, op := range ops[:min(len(ops), len(p.marks))] {
		op.Mark = p.marks[i]
	}
	for i, v := range valuesOf(ops) {
		if v.Origin = graph.None; i < len(p.origins) {
			v.Origin = int(p.origins[i])
		}
	}
	classify(f, ops)
	return f
}

// finish returns the program that an editor's edits make of p, or nil. It keeps
// the conventions that p keeps.
func (p *program) finish(e *edit.Editor) *program {
	if !e.Finish() {
		return nil
	}
	for i, c := range conventions {
		if p.tidy[i] {
			c(e.File, true)
		}
	}
	next := newProgram(p.shelf, e.File, e.File.String())
	if next.pinned() < p.pinned() || isHollow(e.File, p.size.Ops) {
		return nil
	}
	return next
}

// isHollow reports whether so little is left that the bug cannot be. An empty
// function is worth a try only once a program is small.
func isHollow(f *ir.File, opsBefore int) bool {
	const small = 4
	hollow := true
	f.Root.Walk(func(op *ir.Op) bool {
		empty := op.IsFunc && len(op.Regions) > 0 && len(op.FuncArgs()) == 0 || op.IsTerminator()
		hollow = hollow && (op.IsModule() || empty && opsBefore > small)
		return hollow
	})
	return hollow
}

func (p *program) pinned() (n int) {
	for _, mark := range p.marks {
		if mark&graph.Pinned != 0 {
			n++
		}
	}
	return n
}

// Rewrite implements graph.Program.
func (p *program) Rewrite(c graph.Change) graph.Program {
	f := p.parse()
	ops, e := f.Ops(), edit.New(f)
	values, regions := valuesOf(ops), regionsOf(f, ops)
	e.Filler = c.Filler
	for _, r := range c.Promote {
		e.Promote(regions[r])
	}
	for _, site := range c.Inline {
		switch op, r := ops[site.Op], regions[site.Region]; {
		case r.Owner == op:
			e.Hoist(r)
		case !r.Owner.Gone:
			e.InlineCalls(r.Owner)
		}
	}
	for i, v := range values {
		if to, ok := c.Forward[i]; ok {
			e.Forward(v, values[to])
		}
	}
	for _, i := range c.Cut {
		e.Cut(ops[i])
	}
	for _, op := range ops {
		if leader := follows(op); leader != nil && leader.Gone {
			e.Cut(op)
		}
	}
	if next := p.finish(e); next != nil {
		return next
	}
	return nil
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
			if next := p.finish(e); next != nil {
				return next
			}
			return nil
		}}
	}}
}

// simplePass is pass for edits that have one level, and mostly succeed.
func simplePass(name string, list func(p *program, e *edit.Editor) []action) reduce.Pass {
	inner := pass(name, reduce.Halve, func(p *program, e *edit.Editor, _ int) ([]action, bool) { return list(p, e), true })
	return reduce.Pass{Name: name, List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits { return inner.List(p, 0) })}
}
