package python

import (
	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

// tracing returns the passes that rebuild the input from its trace, which is the graph
// that its compiler was given. They stand twice among the passes: before flattening
// for a script whose ops are not in its text, and after it for any other. A slow
// script does without the second, which would unroll the loops that keep it short.
func tracing(first bool) []reduce.Pass {
	ways := func(current reduce.Program) *reduce.Edits {
		if p := current.(*program); p.isInput && p.tracesFirst == first && (first || !p.input.Clues.Slow) {
			return p.rebuildings()
		}
		return nil
	}
	return append(focusOnFirst(ways), reduce.Pass{Name: "trace", Strategy: reduce.FirstOf, List: reduce.OneLevel(ways)})
}

// tracedInput returns the input without a recording. Its ops are counted in its trace.
func (s *shared) tracedInput() (*program, error) {
	p, err := s.annotatedInput("")
	if err == nil {
		err = s.takeTrace()
	}
	if err == nil && s.ways > 0 {
		var rebuilt script
		err = s.call("rebuild", request{"program": s.parsed, "log": s.trace, "choice": 0}, &rebuilt)
		p.Cost.Ops = max(p.Cost.Ops, rebuilt.Cost.Ops)
	}
	return p, err
}

// takeTrace runs the input with the tracer, unless that has been done.
func (s *shared) takeTrace() error {
	if s.trace != nil || !s.usesFramework {
		return nil
	}
	log, err := s.probe("with_tracer", s.parsed)
	if s.trace = &log; err != nil {
		return err
	}
	return s.call("count_rebuildings", request{"program": s.parsed, "log": log}, &s.ways)
}

// rebuildings returns the ways to rebuild the input from its trace.
func (p *program) rebuildings() *reduce.Edits {
	panicOn(p.takeTrace())
	return &reduce.Edits{Weights: make([]int, p.ways), Apply: func(chosen []int) reduce.Program {
		return p.rewritten(rewriting{"rebuild", chosen[0]}, func() graph.Program {
			rebuilt := p.edited("rebuild", request{"log": p.trace, "choice": chosen[0]})
			if rebuilt != nil {
				panicOn(rebuilt.(*program).mark(aboutTrace(p.input)))
			}
			return rebuilt
		})
	}}
}

// focusOnFirst guesses which ops of the first rewriting matter, before that has been
// run whole, which is slow. A wrong guess costs nothing, since the same passes would make it next.
func focusOnFirst(rewritings func(reduce.Program) *reduce.Edits) (passes []reduce.Pass) {
	for _, pass := range focusing {
		passes = append(passes, onView(pass.Name, pass, func(p *program, level int) graph.Program {
			if level > 0 && !p.isInput {
				return p
			}
			ways := rewritings(p)
			if level > 0 || ways == nil || len(ways.Weights) == 0 {
				return nil
			}
			first, _ := ways.Apply([]int{0}).(graph.Program)
			return first
		}))
	}
	return passes
}
