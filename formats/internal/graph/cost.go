package graph

import "opreduce/reduce"

// LongestCounted is the most that one dimension adds to Extent, which must not overflow.
const LongestCounted = 1 << 40

// A Cost orders the programs of one format: each field counts only when those
// before it are equal.
type Cost struct {
	Shelved   int // bytes in huge literals
	Computes  int // ops of kind Compute or Symbol
	Ops       int // as reported to the user
	NonInputs int // ops that are not inputs, so that an input beats a constant
	Tokens    int
	Extent    int // the sum of all dimensions
	OddTypes  int // element types other than the plain ones
	Untidy    int // names that are not the canonical ones
	Bytes     int
}

// Size returns the cost as the engine takes it.
func (c Cost) Size() reduce.Size {
	return reduce.Size{Ops: c.Ops, Bytes: c.Bytes, Rank: []int{
		c.Shelved, c.Computes, c.Ops, c.NonInputs, c.Tokens, c.Extent, c.OddTypes, c.Untidy, c.Bytes,
	}}
}
