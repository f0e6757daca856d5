package reduce

import "slices"

// A span is the edits lo to hi-1 of a level.
type span struct{ lo, hi int }

// A group is edits that are tried together.
type group []span

func (g group) len() int {
	n := 0
	for _, s := range g {
		n += s.hi - s.lo
	}
	return n
}

// addedTo returns the ascending edits that are in chosen or in g.
func (g group) addedTo(chosen []int) []int {
	all := slices.Grow(slices.Clone(chosen), g.len())
	for _, s := range g {
		for i := s.lo; i < s.hi; i++ {
			all = append(all, i)
		}
	}
	slices.Sort(all)
	return all
}

// scales weigh the edits of a level. Entry i is the weight of all edits before i.
type scales []int

func newScales(weights []int) scales {
	sums := make(scales, len(weights)+1)
	for i, w := range weights {
		sums[i+1] = sums[i] + max(w, 1)
	}
	return sums
}

func (sums scales) of(spans ...span) int {
	weight := 0
	for _, s := range spans {
		weight += sums[s.hi] - sums[s.lo]
	}
	return weight
}

// cut splits a span of several edits, so that the first part has about this share of its weight.
func (sums scales) cut(s span, share float64) (first, rest span) {
	wanted := sums[s.lo] + int(share*float64(sums.of(s)))
	mid, _ := slices.BinarySearch(sums, wanted)
	if mid > 0 && wanted-sums[mid-1] < sums[mid]-wanted {
		mid--
	}
	mid = min(max(mid, s.lo+1), s.hi-1)
	return span{s.lo, mid}, span{mid, s.hi}
}
