package mlir

import (
	"cmp"
	"sync"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// A program is a text, with the marks and origins of its ops. Each edit parses it anew, so
// that a candidate holds no tree.
type program struct {
	input     *program // as loaded
	text      string
	printed   string // the candidate, which may have more aliases than text
	shelf     source.Shelf
	marks     []graph.Mark // by op, in text order
	origins   []int32      // by value, in the order of valuesOf
	tidy      []bool       // by convention
	size      reduce.Size
	graph     func() *graph.Graph
	needsMain bool     // set on the input: it is StableHLO and has a @main
	adviser   *adviser // set on the input, if there is one

	needsKernel bool // set on the input: it is one Triton kernel
}

// newProgram takes the marks and origins of the tree that text was printed from.
func newProgram(text string, shelf source.Shelf, ops []*ir.Op) *program {
	p := &program{text: text, printed: text, shelf: shelf, marks: make([]graph.Mark, len(ops))}
	p.graph = sync.OnceValue(func() *graph.Graph { return buildGraph(p.parse()) })
	for i, op := range ops {
		p.marks[i] = op.Mark
	}
	for _, v := range valuesOf(ops) {
		p.origins = append(p.origins, int32(v.Origin))
	}
	return p
}

// measure sets what follows from p's tree, which it may change.
func (p *program) measure(f *ir.File) {
	cost := costOf(f)
	for _, c := range conventions {
		breaches := c(f, false)
		cost.Untidy, p.tidy = cost.Untidy+breaches, append(p.tidy, breaches == 0)
	}
	if p != p.input && cost.Untidy == 0 {
		p.printed = cmp.Or(abbreviated(f), p.text)
	}
	expanded := p.shelf.Expand(p.printed)
	cost.Tokens, cost.Bytes, cost.Shelved = source.Tokens(p.printed), expanded.Len(), source.ShelvedBytes(expanded)
	p.size = cost.Size()
}

func (p *program) Candidate() reduce.Candidate {
	return reduce.Candidate{Text: p.shelf.Expand(p.printed)}
}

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

// parse returns a tree that the caller may change. It is nil if the text does not
// read as the tree that it was printed from, and finish lets no such program out.
func (p *program) parse() *ir.File {
	f, err := ir.Parse(p.text)
	if err != nil {
		return nil
	}
	ops := f.Ops()
	values := valuesOf(ops)
	if len(ops) != len(p.marks) || len(values) != len(p.origins) {
		return nil
	}
	for i, op := range ops {
		op.Mark = p.marks[i]
	}
	for i, v := range values {
		v.Origin = int(p.origins[i])
	}
	classify(f, ops)
	return f
}

// finish returns the program that an editor's edits make of p, or nil. It keeps
// the conventions that p keeps.
func (p *program) finish(e *edit.Editor) graph.Program {
	if !e.Finish() || isHollow(e.File, p.size.Ops) || p.input.needsKernel && !isOneKernel(e.File) {
		return nil
	}
	if p.input.needsMain {
		restoreMain(e.File)
	}
	for i, c := range conventions {
		if p.tidy[i] {
			c(e.File, true)
		}
	}
	next := newProgram(e.File.String(), p.shelf, e.File.Ops())
	f := next.parse()
	if f == nil || next.pinned() < p.pinned() {
		return nil
	}
	next.input = p.input
	next.measure(f)
	return next
}

// isHollow reports whether too little is left to hold a bug. An empty function is
// worth a try only once a program is small.
func isHollow(f *ir.File, opsBefore int) bool {
	const small = 4
	hollow := true
	f.Root.Walk(func(op *ir.Op) bool {
		empty := op.IsFunc && len(op.Regions) > 0 && len(op.FuncArgs()) == 0 || op.IsTerminator() && op.NamedAsTerminator()
		hollow = hollow && (op.IsModule() || empty && opsBefore > small)
		return hollow
	})
	return hollow
}

// pinned counts the pinned ops. The shared passes count them too, but MLIR's own do not.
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
		e.Promote(regions[r].Entry())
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
		if to, ok := c.Forward[i]; ok && !isLoadedAfter(values[to], v) {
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
	return p.finish(e)
}

// isLoadedAfter reports whether an input of a dispatch comes too late to stand in for v. An argument never does.
func isLoadedAfter(input, v *ir.Value) bool {
	return input.Def() != nil && input.Op.Kind == graph.Input && v.Op != nil && input.Op.Start > v.Op.Start
}
