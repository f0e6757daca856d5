package python

import (
	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/reduce"
)

// A script is a program as the helper hands it over.
type script struct {
	Text  string `json:"text"`
	State string `json:"state"` // what the helper knows beyond the text
	Cost  struct {
		graph.Cost
		Stale bool // edits may have changed the values that were recorded for it
		// HidesMismatch is 0 if it asserts a result, 1 if it only prints it, and else 2.
		HidesMismatch int
		// NeedsFlattening is 1 for a long script or one that uses a library's ops, which
		// flattening improves even if it adds lines.
		NeedsFlattening int
	} `json:"cost"`
}

type program struct {
	*shared
	script
	isInput bool
	flow    *dataflow // fetched on demand
	view    *graph.Graph
	newer   *program // the same script, with a new recording
}

// programOf returns the program for a script, or nil if there is none or it has lost
// something that the user wants kept.
func (s *shared) programOf(next *script) *program {
	if next == nil || s.keepMatches(next.Text) < s.kept {
		return nil
	}
	return &program{shared: s, script: *next}
}

// edited asks the helper for an edit.
func (p *program) edited(method string, args request) graph.Program {
	var next *script
	args["program"] = p.script
	p.must(method, args, &next)
	if edited := p.programOf(next); edited != nil {
		return edited
	}
	return nil
}

// Close ends the helper. Candidate and Size still work afterwards.
func (p *program) Close() error {
	p.close()
	return nil
}

func (p *program) Candidate() reduce.Candidate {
	if p.isInput {
		return reduce.Candidate{Text: reduce.Text{p.input.Text}}
	}
	return reduce.Candidate{Text: p.shelf.expand(p.Text)}
}

func (p *program) Size() reduce.Size {
	cost := p.Cost.Cost
	cost.Tokens, cost.Bytes, cost.Shelved = source.Tokens(p.Text), p.Candidate().Text.Len(), source.ShelvedBytes(p.shelf.expand(p.Text))
	size := cost.Size()
	needsFlattening := p.Cost.NeedsFlattening
	if p.isInput && p.tracesFirst {
		needsFlattening++ // its ops were only guessed, so their number says nothing
	}
	size.Rank = append([]int{p.Cost.HidesMismatch, needsFlattening}, size.Rank...)
	return size
}

// rerecorded returns p with the values of a new run. They may say more than the old ones:
// a function that had many callers, and so many types, may now have one.
func (p *program) rerecorded() *program {
	if !p.Cost.Stale || p.isInput {
		return p
	}
	if p.newer == nil {
		log, err := p.probe("instrument", p.script)
		panicOn(err)
		newer, err := p.annotated(p.script, log)
		panicOn(err)
		p.newer = newer
	}
	return p.newer
}

// flattenings returns the ways to flatten the input.
func flattenings(current reduce.Program) *reduce.Edits {
	p := current.(*program)
	if !p.isInput {
		return nil
	}
	var count int
	p.must("count_flattenings", request{"program": p.script, "log": p.recording}, &count)
	return &reduce.Edits{Weights: make([]int, count), Apply: func(chosen []int) reduce.Program {
		return p.rewritten(rewriting{"flatten", chosen[0]}, func() graph.Program {
			return p.edited("flatten", request{"log": p.recording, "choice": chosen[0]})
		})
	}}
}

// A rewriting is one of the ways to flatten or rebuild the input.
type rewriting struct {
	method string
	choice int
}

// rewritten makes a rewriting only once, since several passes start from it.
func (s *shared) rewritten(way rewriting, rewrite func() graph.Program) graph.Program {
	if _, made := s.rewritings[way]; !made {
		s.rewritings[way] = rewrite()
	}
	return s.rewritings[way]
}

// largeScript is the number of ops from which only one program at a time keeps its graph.
const largeScript = 5000

func (p *program) dataflow() *dataflow {
	if p.flow == nil {
		if p.Cost.Ops > largeScript {
			if p.lastLarge != nil {
				p.lastLarge.flow, p.lastLarge.view = nil, nil
			}
			p.lastLarge = p
		}
		p.must("graph", request{"program": p.script}, &p.flow)
	}
	return p.flow
}

func (p *program) Graph() *graph.Graph {
	if p.view == nil {
		p.view = p.dataflow().graph()
	}
	return p.view
}

func (p *program) Identities() []string {
	var identities []string
	p.must("identities", request{"program": p.script}, &identities)
	return identities
}

func (p *program) Rewrite(change graph.Change) graph.Program { return p.rewrite(change, false) }

// rewrite gives what is cut its recorded values if withData is set.
func (p *program) rewrite(change graph.Change, withData bool) graph.Program {
	if len(change.Cut)+len(change.Forward) == 0 {
		return nil
	}
	return p.edited("rewrite", request{
		"forward": change.Forward, "cut": change.Cut,
		"to_constants": change.Filler == graph.AsConstant, "with_data": withData,
	})
}
