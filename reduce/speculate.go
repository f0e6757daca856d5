package reduce

import (
	"context"
	"slices"
)

// A way leads from the search's position to a later question.
type way struct {
	chance  float64
	guesses *guess
	// reach is put off because it makes candidates, which takes time.
	reach func() position
	// aside says that the way has jumped to a later lane, and so ends with that lane.
	aside bool
	// from is the round whose later lanes already have their ways.
	from *round
}

// speculate starts the question at root, and then those that are most likely to be needed.
func (sc *scheduler) speculate(ctx context.Context, root position) {
	ways := []way{{chance: 1, reach: func() position { return root }}}
	// Ways can repeat one candidate, so the walk needs a bound of its own.
	for range 64 * sc.jobs {
		likeliest := 0
		for i, w := range ways {
			if w.chance > ways[likeliest].chance {
				likeliest = i
			}
		}
		w := ways[likeliest]
		ways = slices.Delete(ways, likeliest, likeliest+1)
		if at := w.reach(); at.round != nil && !at.hasEnded() {
			if _, known := sc.answers[at.key]; !known {
				sc.need(ctx, at.question, w.guesses)
			}
			ways = slices.Concat(ways, sc.laterLanes(w, at), sc.onwards(w, at))
		}
		// Candidates can take longer to make than to judge, so a verdict that has come in is read first.
		if len(sc.running) == sc.jobs || len(ways) == 0 || len(sc.done) > 0 {
			return
		}
	}
}

// laterLanes returns the ways to the other lanes of a round that w has just entered. They
// are needed whatever the verdicts in this lane are.
func (sc *scheduler) laterLanes(w way, at position) (ways []way) {
	for i := len(at.ended) + 1; i < len(at.round.starts) && at.round != w.from; i++ {
		ways = append(ways, way{chance: w.chance, guesses: w.guesses, aside: true, from: at.round, reach: func() position {
			return position{round: at.round, step: sc.search.start(at.round, i)}
		}})
	}
	return ways
}

// onwards returns the ways past a question: one if its verdict is known, and otherwise two.
func (sc *scheduler) onwards(w way, at position) []way {
	after := func(yes bool, chance float64, guesses *guess) way {
		return way{chance: w.chance * chance, guesses: guesses, aside: w.aside, from: at.round, reach: func() position {
			if w.aside {
				return position{round: at.round, step: sc.search.follow(at.round, at.step, yes)}
			}
			return sc.search.move(at, yes)
		}}
	}
	if a, known := sc.answers[at.key]; known {
		return []way{after(a.verdict == Yes, 1, w.guesses)}
	}
	p := sc.search.chanceOfYes(at.round, at.step)
	return []way{after(false, 1-p, &guess{at.key, false, w.guesses}), after(true, p, &guess{at.key, true, w.guesses})}
}
