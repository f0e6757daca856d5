package reduce

import "context"

// A Verdict says whether a candidate shows the bug.
type Verdict int

// The search takes Unknown for No, but a caller should not store it.
const (
	No Verdict = iota
	Yes
	Unknown
)

// An Oracle judges a candidate. It is called from up to Options.Jobs goroutines,
// and should return soon after ctx is cancelled. An error ends the search if the
// search needs that verdict.
type Oracle func(ctx context.Context, c Candidate) (Verdict, error)
