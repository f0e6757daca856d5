package bisect

import (
	"slices"

	"opreduce/job"
)

const (
	// mostGuesses is how many releases are tried before it is believed that none fails.
	mostGuesses = 8
	// mostSkips is how many releases that cannot run the repro are tried at one end of the bug.
	mostSkips = 5
)

// A search looks for the ends of a run of bad releases. It knows releases by their position, the oldest first.
type search struct {
	verdicts []string // "" until a release has been tried
	try      func(position int) (verdict string, err error)
}

func (s *search) ask(position int) (verdict string, err error) {
	if s.verdicts[position] == "" {
		s.verdicts[position], err = s.try(position)
	}
	return s.verdicts[position], err
}

// findBad returns a bad release, or -1. A bug can be absent at both ends, so the likely
// positions are followed by the middle of the widest stretch that is still untried.
func (s *search) findBad(likely ...int) (int, error) {
	for guess := range mostGuesses {
		position := s.middleOfWidestGap()
		if guess < len(likely) {
			position = likely[guess]
		} else if position < 0 {
			break
		}
		if verdict, err := s.ask(position); verdict == job.Bad || err != nil {
			return position, err
		}
	}
	return -1, nil
}

func (s *search) middleOfWidestGap() int {
	middle, widest, width := -1, 0, 0
	for position, verdict := range s.verdicts {
		if width++; verdict != "" {
			width = 0
		}
		if width > widest {
			middle, widest = position-(width-1)/2, width
		}
	}
	return middle
}

// edge goes from a bad release towards older ones (step -1) or newer ones (step 1). It returns the
// last bad one that way, and the good one that follows, or -1.
func (s *search) edge(start, step int) (bad, good int, err error) {
	for {
		var ahead []string // the verdicts from start on, up to the first good one
		for p := start; p >= 0 && p < len(s.verdicts) && !slices.Contains(ahead, job.Good); p += step {
			ahead = append(ahead, s.verdicts[p])
		}
		lastBad := len(ahead) - 1
		for ahead[lastBad] != job.Bad {
			lastBad--
		}
		bad, good = start+step*lastBad, -1
		unknown := ahead[lastBad+1:]
		if slices.Contains(unknown, job.Good) {
			good, unknown = start+step*(len(ahead)-1), unknown[:len(unknown)-1]
		}
		next := nextToTry(unknown, lastBad, good >= 0)
		if next < 0 {
			return bad, good, nil
		}
		if _, err := s.ask(bad + step*(next+1)); err != nil {
			return bad, good, err
		}
	}
}

// nextToTry chooses among the releases after the last bad one, which are skipped or untried.
// It returns -1 if none is worth it. covered is how far the bug is already known to reach.
func nextToTry(unknown []string, covered int, endsInGood bool) int {
	firstSkip, firstUntried := slices.Index(unknown, job.Skipped), slices.Index(unknown, "")
	switch {
	case firstUntried < 0:
		return -1
	case firstSkip < 0 && endsInGood:
		return len(unknown) / 2
	case firstSkip < 0: // Strides double, since far releases are the likeliest not to run.
		return min(covered, len(unknown)-1)
	case firstSkip > 0:
		return firstSkip / 2
	}
	lastSkip, skips := 0, 0
	for i, verdict := range unknown {
		if verdict == job.Skipped {
			lastSkip, skips = i, skips+1
		}
	}
	switch {
	case endsInGood && lastSkip < len(unknown)-1:
		return (lastSkip + 1 + len(unknown)) / 2
	case skips < mostSkips:
		return firstUntried
	}
	return -1
}
