package source

import (
	"strings"
	"testing"

	"opreduce/reduce"
)

func nextList(text string) (start, end int) {
	return strings.IndexByte(text, '['), strings.IndexByte(text, ']') + 1
}

func TestShelvedTextKeepsItsPlaces(t *testing.T) {
	wide, tall := "["+strings.Repeat("1", HugeLiteral)+"]", "["+strings.Repeat("1\n", HugeLiteral)+"]"
	input := "a " + wide + " b\nc " + tall + " d [1] e\nf"
	text, shelf := Shelve(input, nextList)
	if expanded := shelf.Expand(text); expanded.String() != input || ShelvedBytes(expanded) != len(wide)+len(tall) {
		t.Errorf("%q expands to %d bytes, of which %d are shelved", text, expanded.Len(), ShelvedBytes(expanded))
	}
	locate := shelf.Locator(text)
	for _, letter := range "abcdef" {
		want := errorAt(input, strings.IndexRune(input, letter), "")
		if got := locate(strings.IndexRune(text, letter)); got != (reduce.Place{Line: want.Line, Column: want.Column}) {
			t.Errorf("%c is at %v, want %d:%d", letter, got, want.Line, want.Column)
		}
	}
}
