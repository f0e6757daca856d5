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

// Clues are what the original failure says about where the bug is. Formats use
// them to choose the first candidates.
type Clues struct {
	Message string  // the error as printed, which may name ops
	Places  []Place // the error's location, then those of its notes
	Invalid bool    // the input does not verify, and that diagnostic is the bug
}

// A Place is a position that an error names. File is empty for the input itself.
type Place struct {
	File         string
	Line, Column int
}
