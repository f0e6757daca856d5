package reduce

import "slices"

// A round is lanes that start from one state. When all have ended, their successes are joined.
type round struct {
	state
	tasks  []task
	starts []*step           // of each lane, once needed
	next   map[string]*round // by the verdicts of all lanes; nil at the fixpoint
}

// A position is how far the serial search has come. It takes the lanes of a round in turn.
type position struct {
	round *round
	ended []*step // the lanes before this one
	*step
}

func (se *search) newRound(s state) *round {
	r := &round{state: s, next: map[string]*round{}}
	if s.proof != nil && s.proofIsDue {
		r.starts = []*step{{lane: r.lane(task{steps: 1}), question: s.proof}}
		return r
	}
	r.tasks = r.sieve.plan()
	r.starts = make([]*step, len(r.tasks))
	return r
}

func (r *round) lane(t task) lane {
	return lane{task: t, best: r.best, bestKey: r.bestKey, taken: r.taken}
}

func (se *search) start(r *round, i int) *step {
	if r.starts[i] == nil {
		r.starts[i] = se.ask(r, r.lane(r.tasks[i]))
	}
	return r.starts[i]
}

// enter returns the first question of a round or after it.
func (se *search) enter(r *round) position {
	if r == nil {
		return position{}
	}
	return se.seek(position{round: r, step: se.start(r, 0)})
}

// seek passes over lanes that have ended. At the fixpoint, it returns a position without a round.
func (se *search) seek(at position) position {
	for at.hasEnded() {
		r := at.round
		if at.ended = append(slices.Clip(at.ended), at.step); len(at.ended) == len(r.starts) {
			if at = (position{round: se.after(r, at.ended)}); at.round == nil {
				return at
			}
		}
		at.step = se.start(at.round, len(at.ended))
	}
	return at
}

// move returns the question that comes after a verdict.
func (se *search) move(at position, yes bool) position {
	at.step = se.follow(at.round, at.step, yes)
	return se.seek(at)
}

func (se *search) after(r *round, lanes []*step) *round {
	verdicts := ""
	for _, l := range lanes {
		verdicts += l.verdicts + " "
	}
	next, ok := r.next[verdicts]
	if !ok {
		next = se.advance(se.join(r.state, lanes))
		r.next[verdicts] = next
	}
	return next
}

// join returns the state after a round.
//
// If several lanes have won, the search goes on from all their edits together. No call is spent
// on that program, since any later Yes bears it out. Only if none comes is it judged itself.
func (se *search) join(s state, lanes []*step) state {
	winners := slices.DeleteFunc(slices.Clone(lanes), func(l *step) bool { return !l.won })
	switch {
	case len(winners) > 0:
		s.proof, s.retreat, s.misses = nil, nil, 0
	case s.proofIsDue:
		return *s.retreat
	default:
		s.misses++
	}
	s.proofIsDue = s.proof != nil && len(lanes) > 1
	alone := s
	for _, l := range lanes {
		s.sieve.learn(l.task)
	}
	if len(winners) == 0 {
		return s
	}
	smallest := slices.MinFunc(winners, func(a, b *step) int { return slices.Compare(a.best.Size().Rank, b.best.Size().Rank) })
	if len(winners) == 1 {
		return s.improvedBy(smallest.best, smallest.bestKey, smallest.taken)
	}

	alone = alone.improvedBy(smallest.best, smallest.bestKey, smallest.taken)
	alone.sieve.serial = true
	all := &question{chosen: s.taken}
	for _, l := range lanes {
		all.chosen = l.cleared.addedTo(all.chosen)
		if t := l.task; l.won && l != smallest {
			alone.sieve.learn(task{spare: slices.Concat(t.cleared, t.spare, t.group)})
		} else {
			alone.sieve.learn(t)
		}
	}
	if !se.make(&s, all) || !all.program.Size().Less(smallest.best.Size()) || !se.listControls(&s, all) {
		return alone
	}
	s = s.improvedBy(all.program, all.key, all.chosen)
	s.proof, s.retreat = all, &alone
	return s
}
