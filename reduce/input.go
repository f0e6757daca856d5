package reduce

import "regexp"

// An Input is a repro and what is known of its failure. A format makes a Program
// and passes of it. Only Text is required.
type Input struct {
	Text string
	// Files holds the data of the entry's arguments, as 0.npy, 1.npy and so on.
	Files map[string][]byte
	// Keep matches the text of ops that are never removed.
	Keep  *regexp.Regexp
	Clues Clues
	// Python is the interpreter that parses Python source; by default, python3.
	Python string
	// Probe runs a variant of the input that records its values, and returns the
	// files that it wrote into the folder named by $OPREDUCE_OUT. Without Probe, a
	// format works from the text alone.
	Probe func(Candidate) (map[string][]byte, error)
	// FirstNotFinite runs a variant of the input, and returns the position of its first result
	// that has a NaN or an infinity. It is nil unless Clues.NotFinite is set.
	FirstNotFinite func(Candidate) (output int, found bool)
	// Rejects runs a verifier that the input passes, and reports whether a candidate fails it.
	// A pass may ask it about doubtful edits. It is nil if there is no such verifier.
	Rejects func(Candidate) bool
}

// Clues are what the original failure says about where the bug is. Formats use
// them to choose the first candidates.
type Clues struct {
	Message string // the error as printed, which may name ops
	// Signature is the failure in short, and may name an op that Message does not.
	Signature string
	// Context is text that may allude to the op: stack frames, the command, the user's test.
	Context string
	Places  []Place // the error's location, then those of its notes
	Invalid bool    // the input does not verify, and that diagnostic is the bug
	// WrongResult says that the bug is a mismatch, so that the data matter.
	WrongResult bool
	// WrongGradient says that the mismatch is in a gradient that the program took of compiled code.
	WrongGradient bool
	// Hang says that the bug is a run that does not end in time.
	Hang bool
	// OwnCheck says that a script raises the error by itself, on data that differ on the baseline.
	OwnCheck bool
	// NotFinite says that a NaN or an infinity is the wrong result, or what that check objects to.
	NotFinite bool
	// Call, if not 0, counts a script's outermost compiled calls from 1, up to the one that went wrong.
	Call int
	// AgainstBaseline says that the result is wrong by another version's, and not by an eager run's.
	AgainstBaseline bool
	// Slow says that the bug is the time that it takes, and SlowRun that this is not the compile's.
	Slow, SlowRun bool
}

// A Place is a position that an error names. File is empty for the input itself,
// and Column is 0 if unknown.
type Place struct {
	File         string
	Line, Column int
}
