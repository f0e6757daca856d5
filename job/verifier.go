package job

import (
	"context"

	"opreduce/reduce"
)

// verifier returns the Rejects of a reduce.Input, or nil.
func (j *job) verifier(ctx context.Context) func(reduce.Candidate) bool {
	if !j.oracle.CanVerify() {
		return nil
	}
	return func(c reduce.Candidate) bool {
		ctx, cancel := j.withinLimit(ctx, 0)
		defer cancel()
		rejected, _ := j.oracle.Rejects(ctx, c) // the candidate goes on to the oracle, which meets the same trouble
		return rejected
	}
}
