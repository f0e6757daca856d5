package reduce

import (
	"fmt"
	"runtime/debug"
	"slices"
)

// fewEdits is the most edits that a pass tries singly when it meets them again.
// They are then mostly those that failed before, and halving doubles their cost.
const fewEdits = 12

// manyOps is the size from which a level is listed again once most ops are gone,
// since applying edits takes time in proportion to the program that they were listed on.
const manyOps = 2000

// state is the serial search. It is a value: copies share only slices that are
// never written, so the scheduler can follow both verdicts of a step.
//
// Invariants: best is the input or was judged Yes; best is edits.Apply(taken)
// unless taken is empty; the last `quiet` passes changed nothing.
type state struct {
	best    Program
	bestKey string

	pass, level int
	quiet       int
	visited     int  // passes below this one have run since the last restart
	changed     bool // by the current pass

	edits  *Edits
	listed int // the ops of the program that edits apply to
	taken  []int
	queue  []chunk
	// crowding is the chance that both halves of a failed chunk fail.
	crowding float64
}

// A step is a state that waits for the verdict on one candidate.
type step struct {
	state
	tried     chunk
	chosen    []int
	program   Program
	candidate Candidate
	key       string

	parent   *step
	next     [2]*step // after No and after Yes; nil at the fixpoint
	expanded [2]bool
}

type search struct {
	passes  []Pass
	broken  map[int]bool
	onPanic func(pass string, err error)
	stopped func() bool
}

// advance runs s to its next question, and returns nil if there is none.
func (se *search) advance(s state) *step {
	for s.quiet < len(se.passes) && !se.stopped() {
		if len(s.queue) == 0 {
			se.nextLevel(&s)
			continue
		}
		st := &step{state: s, tried: s.queue[0]}
		st.queue = s.queue[1:]
		st.chosen = slices.Grow(slices.Clone(s.taken), st.tried.len())
		for i := st.tried.lo; i < st.tried.hi; i++ {
			st.chosen = append(st.chosen, i)
		}
		slices.Sort(st.chosen)
		se.guard(s.pass, func() { st.program = s.edits.Apply(st.chosen) })
		if st.program == nil {
			s = se.rejected(st)
			continue
		}
		st.candidate = st.program.Candidate()
		st.key = st.candidate.Key()
		switch {
		case st.key == s.bestKey && st.tried.len() == 1:
			s = st.state // earlier edits left this one nothing to do
		case st.program.Size().Less(s.best.Size()):
			return st
		default:
			s = se.rejected(st)
		}
	}
	return nil
}

func (se *search) rejected(st *step) state {
	s := st.state
	if parts := st.tried.split(s.edits.Weights); parts != nil && !se.broken[s.pass] {
		s.queue = slices.Concat(s.queue, parts)
	}
	return s
}

func (se *search) accepted(st *step) state {
	s := st.state
	s.best, s.bestKey, s.taken, s.changed = st.program, st.key, st.chosen, true
	switch {
	case se.passes[s.pass].Strategy == FirstOf:
		s.queue = nil
	case s.listed > manyOps && s.best.Size().Ops < s.listed/3:
		s.queue, s.level = nil, s.level-1
	case len(s.queue) > 0 && s.queue[0].second:
		s.queue = slices.Concat(s.queue[1:], s.queue[0].split(s.edits.Weights))
	}
	return s
}

// follow returns the step that comes after st with the given verdict.
func (se *search) follow(st *step, yes bool) *step {
	branch, after := 0, se.rejected
	if yes {
		branch, after = 1, se.accepted
	}
	if !st.expanded[branch] {
		s := after(st)
		s.crowding = st.crowdingAfter(yes)
		if st.next[branch] = se.advance(s); st.next[branch] != nil {
			st.next[branch].parent = st
		}
		st.expanded[branch] = true
	}
	return st.next[branch]
}

// nextLevel lists the next level of the current pass, or moves to the next pass.
func (se *search) nextLevel(s *state) {
	pass := se.passes[s.pass]
	closed := s.edits != nil && s.edits.Gate && !s.changed
	s.edits, s.taken, s.crowding = nil, nil, firstCrowding
	if !closed {
		se.guard(s.pass, func() { s.edits = pass.List(s.best, s.level) })
	}
	if s.edits == nil {
		se.nextPass(s)
		return
	}
	s.level, s.listed = s.level+1, s.best.Size().Ops
	all := chunk{hi: len(s.edits.Weights)}
	if pass.Strategy != Halve || all.len() == 0 || s.pass < s.visited && all.len() <= fewEdits {
		s.queue = all.singles()
	} else {
		s.queue = []chunk{all}
	}
}

func (se *search) nextPass(s *state) {
	s.quiet++
	if s.changed {
		s.quiet = 0
	}
	if s.changed && se.passes[s.pass].Restart {
		s.pass, s.visited = 0, 0
	} else {
		s.visited = max(s.visited, s.pass+1)
		s.pass = (s.pass + 1) % len(se.passes)
	}
	s.level, s.changed = 0, false
}

// guard runs a pass's code. A pass that panics is left out from then on.
func (se *search) guard(pass int, f func()) {
	if se.broken[pass] {
		return
	}
	if se.onPanic != nil {
		defer func() {
			if r := recover(); r != nil {
				se.broken[pass] = true
				se.onPanic(se.passes[pass].Name, fmt.Errorf("%v\n%s", r, debug.Stack()))
			}
		}()
	}
	f()
}
