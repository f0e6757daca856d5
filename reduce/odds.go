package reduce

// The odds in this file steer speculation, and never the result.

// firstCrowding is state.crowding before any verdict.
const firstCrowding = 0.4

func (se *search) chanceOfYes(st *step) float64 {
	switch {
	case st.pass < st.visited:
		return 0.05
	case se.passes[st.pass].Strategy != Halve:
		return 0.3
	case st.tried.len() == len(st.edits.Weights):
		return 0.7
	case st.tried.second: // the first half has failed, which may be all that was wrong
		return (1 - st.crowding) / (1 + st.crowding)
	}
	return (1 - st.crowding) / 2
}

// crowdingAfter favours recent verdicts, since smaller chunks less often hold two needed edits.
func (st *step) crowdingAfter(yes bool) float64 {
	const rate = 0.25
	switch {
	case yes:
		return st.crowding * (1 - rate)
	case st.tried.second:
		return st.crowding*(1-rate) + rate
	}
	return st.crowding
}
