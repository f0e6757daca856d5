// Package hlo reduces XLA's HLO text.
//
// A program is its text. An edit parses that, changes the module and prints it, so
// candidates stay light and share nothing but their huge literals. Instructions
// that an edit does not touch keep their spelling.
package hlo

import (
	"sync"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/reduce"
)

// Load parses HLO text. A syntax error gives its line and column.
func Load(in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	m, text, shelf, err := source.ParseShelved(in.Text, nextLiteral, parse)
	if err != nil {
		return nil, nil, err
	}
	loaded := &reduction{shelf: shelf, wrongResult: in.Clues.WrongResult, slowRun: in.Clues.SlowRun, readsCompact: m.hasCompact}
	for _, op := range m.entry.instructions {
		op.origin = op.id
	}
	if graph.MayMark(in) {
		m.link()
		for i, mark := range graph.Marks(loaded.graphOf(m), loaded.labels(m, text), in) {
			m.ops[i].mark = mark
		}
	}
	loaded.input = loaded.program(m, text)
	return loaded.input, schedule(), nil
}

// A reduction is what all programs that come of one input share.
type reduction struct {
	input        *program
	shelf        source.Shelf
	wrongResult  bool
	slowRun      bool
	readsCompact bool // the user's XLA reads tuple#index, as the input has it
}

type program struct {
	*reduction
	text      string    // with huge literals shelved
	histories []history // of the ops that have a line, in order
	// compactHistories holds those of the others, whose order the text does not fix.
	compactHistories map[compactName]history
	cost             graph.Cost
	refills          int // counted only for a slow run
	graph            func() *graph.Graph
}

// A compactName identifies a compact op in the text of a module.
type compactName struct{ computation, reference string }

// program returns the program whose text is that of m.
func (r *reduction) program(m *module, text string) *program {
	p := &program{reduction: r, text: text, compactHistories: map[compactName]history{}}
	p.graph = sync.OnceValue(func() *graph.Graph { return r.graphOf(p.parse()) })
	for _, c := range m.computations {
		for _, in := range c.instructions {
			if in.compact {
				p.compactHistories[compactName{c.name, in.reference()}] = in.history
			} else {
				p.histories = append(p.histories, in.history)
			}
			in.classify()
		}
	}
	p.cost = r.costOf(m, text)
	if r.slowRun {
		p.refills = m.countRefills()
	}
	return p
}

func (p *program) parse() *module {
	m, err := parse(p.text)
	if err != nil {
		panic("hlo: an edit printed bad text: " + err.Error())
	}
	histories := p.histories
	for _, in := range m.ops {
		if in.compact {
			in.history = p.compactHistories[compactName{in.parent.name, in.reference()}]
		} else {
			in.history, histories = histories[0], histories[1:]
		}
	}
	m.link()
	for _, in := range m.ops {
		if c := in.parent; in.isPinned() && c != m.entry && c.callers == nil && !c.kept {
			c.kept = true
			m.link()
		}
	}
	return m
}

func (p *program) Candidate() reduce.Candidate { return reduce.Candidate{Text: p.shelf.Expand(p.text)} }
func (p *program) Size() reduce.Size           { return p.cost.Size() }
func (p *program) Graph() *graph.Graph         { return p.graph() }

// apply returns the program with the edits made, or nil if they are declined.
func (p *program) apply(edits ...edit) reduce.Program {
	e := newEditor(p)
	for _, edit := range edits {
		edit(e)
	}
	if !e.finish() {
		return nil
	}
	next := p.program(e.module, e.String())
	if next.cost.Computes == 0 && p.cost.Computes > 0 {
		return nil // with nothing to compile, no bug is left
	}
	if next.refills > p.refills {
		return nil // the edits themselves would make the run slow
	}
	return next
}
