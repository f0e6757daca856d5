package reduce

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Text is a program's source in pieces, so that candidates can share a huge
// constant instead of copying it.
type Text []string

// Len returns the length in bytes.
func (t Text) Len() int {
	n := 0
	for _, piece := range t {
		n += len(piece)
	}
	return n
}

// String joins the pieces.
func (t Text) String() string { return strings.Join(t, "") }

// Reader reads the text without joining it.
func (t Text) Reader() io.Reader {
	readers := make([]io.Reader, len(t))
	for i, piece := range t {
		// The wrapper hides WriteTo, which copies a whole piece for most writers.
		readers[i] = struct{ io.Reader }{strings.NewReader(piece)}
	}
	return io.MultiReader(readers...)
}

// A Candidate is everything that decides a verdict.
type Candidate struct {
	Text    Text
	Files   map[string][]byte // input data, by file name
	Command []string          // replaces the oracle's own command unless nil
	Env     []string          // NAME=VALUE settings on top of the caller's
}

// Key identifies the candidate by content.
func (c Candidate) Key() string {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %d\n", c.Command, c.Env, c.Text.Len())
	_, _ = io.Copy(h, c.Text.Reader()) // neither side can fail
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		fmt.Fprintf(h, "%q %d\n", name, len(c.Files[name]))
		h.Write(c.Files[name])
	}
	return hex.EncodeToString(h.Sum(nil))
}

// A Program is an immutable state of the search.
type Program interface {
	Candidate() Candidate
	Size() Size
}

// Size measures a program.
type Size struct {
	Ops, Bytes int
	// Rank orders programs, most significant number first. None is negative and
	// every accepted edit lowers the rank, so the search ends.
	Rank []int
}

// Less reports whether s ranks below other.
func (s Size) Less(other Size) bool { return slices.Compare(s.Rank, other.Rank) < 0 }
