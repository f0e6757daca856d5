package reduce

import "context"

// fewEdits is the most edits that are tried singly when a pass runs a second time. Most
// of them have failed before and will again, so a call on a group would be wasted.
const fewEdits = 12

// manyOps is the size from which a level is listed again once most ops are gone,
// since applying edits takes time in proportion to the program that they were listed on.
const manyOps = 2000

// state is the serial search between two rounds. It is a value: copies share only what is
// never written, so the scheduler can follow both verdicts of a question.
//
// Invariants: best is the input or was judged Yes, unless proof is set; best is
// edits.Apply(taken) unless taken is empty; the last `quiet` passes changed nothing.
type state struct {
	best    Program
	bestKey string

	pass, level int
	quiet       int
	visited     int  // passes below this one have run since the last restart
	changed     bool // by the current pass
	waited      bool // the current pass has left a level for later
	misses      int  // rounds since the last success; they only steer speculation

	edits  *Edits
	listed int // the ops of the program that edits apply to
	taken  []int
	sieve  sieve

	// proof asks whether best shows the bug, while that is only assumed. If not, the search
	// goes on from retreat.
	proof      *question
	proofIsDue bool
	retreat    *state
}

func (s state) improvedBy(p Program, key string, taken []int) state {
	s.best, s.bestKey, s.taken, s.changed = p, key, taken, true
	return s
}

type search struct {
	passes  []Pass
	broken  map[int]bool
	onPanic func(pass string, err error)
	ctx     context.Context
	aborted error
}

// advance runs s to its next round, and returns nil if there is none.
func (se *search) advance(s state) *round {
	for s.quiet < len(se.passes) && se.aborted == nil && se.ctx.Err() == nil {
		isDone := s.sieve.isDone() || se.broken[s.pass] || se.passes[s.pass].Strategy == FirstOf && len(s.taken) > 0
		switch {
		case !isDone && !s.hasOutgrownItsList():
			return se.newRound(s)
		case s.proof != nil:
			s.proofIsDue = true
			return se.newRound(s)
		case isDone:
			se.nextLevel(&s, false)
		default:
			s.level--
			se.nextLevel(&s, len(s.sieve.blocked) > 0)
		}
	}
	return nil
}

// hasOutgrownItsList reports whether the level is to be listed again. That forgets where the
// needed edits lie, so the more of them have been found, the longer it waits.
func (s *state) hasOutgrownItsList() bool {
	found := 1 + int(s.sieve.scattered+s.sieve.clustered+0.5)
	return !s.sieve.inOrder && s.listed > manyOps && s.best.Size().Ops < s.listed/(4*found*found*found)
}

// nextLevel lists the next level of the current pass, or moves to the next pass. blocked says
// that the edits are known to fail together.
func (se *search) nextLevel(s *state, blocked bool) {
	pass := se.passes[s.pass]
	closed := s.edits != nil && s.edits.Gate && !s.changed
	s.edits, s.taken, s.sieve = nil, nil, sieve{}
	if !closed {
		best, level := s.best, s.level
		s.edits, _ = guard(se, s.pass, func() *Edits { return pass.List(best, level) })
	}
	if s.edits == nil {
		se.nextPass(s)
		return
	}
	s.level, s.listed = s.level+1, s.best.Size().Ops
	if n := len(s.edits.Weights); n > 0 && s.edits.Waits && s.pass >= s.visited {
		s.waited = true
	} else if n > 0 {
		inOrder := pass.Strategy == Bisect
		singly := !inOrder && (pass.Strategy != Halve || s.pass < s.visited && n <= fewEdits)
		s.sieve = newSieve(s.edits.Weights, singly, blocked || inOrder || s.edits.SomeFail)
		s.sieve.inOrder = inOrder
	}
}

func (se *search) nextPass(s *state) {
	s.quiet++
	if s.waited || s.changed && !se.passes[s.pass].Polishes {
		s.quiet = 0
	}
	if s.changed && se.passes[s.pass].Restart {
		s.pass, s.visited = 0, 0
	} else {
		s.visited = max(s.visited, s.pass+1)
		s.pass = (s.pass + 1) % len(se.passes)
	}
	s.level, s.changed, s.waited = 0, false, false
}
