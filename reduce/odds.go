package reduce

import "math"

// chanceOfYes steers speculation, and never the result.
func (se *search) chanceOfYes(r *round, s *step) float64 {
	chance := se.chanceOfSuccess(r, s)
	if s.key != s.programKey { // a control
		chance = 0.8
	}
	if s.expectsNo {
		return 1 - chance
	}
	return chance
}

func (se *search) chanceOfSuccess(r *round, s *step) float64 {
	// Near its end a search meets one failure after another.
	luck := 1 / (1 + float64(r.misses*r.misses)/9)
	switch pass := se.passes[r.pass]; {
	case len(s.tried) == 0: // a proof
		return 0.9
	case pass.Strategy == Bisect:
		return 0.55
	case s.blocked:
		return 0.5 * math.Exp(-r.sieve.risk(s.tried...)/2)
	case r.pass < r.visited:
		return 0.08 * luck
	case r.sieve.singly:
		return 0.3 * luck
	case s.tried.len() == len(r.edits.Weights):
		return 0.7 * luck
	}
	return max(math.Exp(-r.sieve.risk(s.tried...)), 0.1) * luck
}
