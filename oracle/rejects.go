package oracle

import (
	"context"

	"opreduce/reduce"
)

// CanVerify reports whether there is a verifier that the input passes, and that judges
// a candidate without compiling or running it.
func (o *Oracle) CanVerify() bool {
	return o.check != nil && o.check.Command != nil && !o.check.Executes
}

// Rejects runs only the verifier on a candidate. That does not count in Calls.
func (o *Oracle) Rejects(ctx context.Context, c reduce.Candidate) (bool, error) {
	ok, err := o.valid(ctx, o.planFor(c))
	return !ok && err == nil, err
}
