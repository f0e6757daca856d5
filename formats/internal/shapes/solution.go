package shapes

import (
	"fmt"
	"slices"
	"strings"
)

// A Solution gives each axis a size, or Dropped.
type Solution []int

// Sizes returns the sizes of t, dropped axes included.
func (s Solution) Sizes(t Tensor) []int {
	sizes := make([]int, len(t))
	for i, axis := range t {
		sizes[i] = s[axis]
	}
	return sizes
}

// Drops reports whether any axis of the tensors is dropped.
func (s Solution) Drops(tensors ...Tensor) bool {
	return slices.Contains(s.Sizes(slices.Concat(tensors...)), Dropped)
}

// DropsAlike reports whether two tensors have one rank, and lose the same dimensions.
func (s Solution) DropsAlike(a, b Tensor) bool {
	return slices.EqualFunc(a, b, func(x, y int) bool { return (s[x] == Dropped) == (s[y] == Dropped) })
}

// KeptOf returns a list that has an item for each axis of t, less those of dropped axes.
func (s Solution) KeptOf(list []int, t Tensor) []int {
	kept := []int{}
	for i, item := range list {
		if i >= len(t) || s[t[i]] != Dropped {
			kept = append(kept, item)
		}
	}
	return kept
}

// Kept returns sizes without the dropped ones.
func Kept(sizes []int) []int {
	return slices.DeleteFunc(slices.Clone(sizes), func(size int) bool { return size == Dropped })
}

// Renumber returns positions in a tensor as they are once its dropped axes are gone.
func Renumber(positions, sizes []int) []int {
	out := []int{}
	for _, p := range positions {
		if p >= 0 && p < len(sizes) && sizes[p] != Dropped {
			out = append(out, len(Kept(sizes[:p])))
		}
	}
	return out
}

// Crop spells the leading corner of an array that has at least one element. join
// makes one item of those along an axis.
func Crop(elements []string, old, sizes []int, join func(items []string) string) string {
	if len(old) == 0 {
		return elements[0]
	}
	var rows []string
	for row := range slices.Chunk(elements, len(elements)/old[0]) {
		if rows = append(rows, Crop(row, old[1:], sizes[1:], join)); len(rows) >= sizes[0] {
			break
		}
	}
	if sizes[0] == Dropped {
		return rows[0]
	}
	return join(rows)
}

// A Range is what a slice takes of one axis.
type Range struct{ Start, Limit, Stride int }

// FitRange returns a range of part elements out of whole, with the old start and
// stride as far as they still fit.
func FitRange(start, stride, part, whole int) Range {
	if part <= 1 || (part-1)*stride >= whole {
		stride = 1
	}
	span := (part-1)*stride + 1
	start = min(start, whole-span)
	return Range{start, start + span, stride}
}

// String spells the range as HLO and StableHLO do.
func (r Range) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%d:%d:%d", r.Start, r.Limit, r.Stride), ":1")
}
