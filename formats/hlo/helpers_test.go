package hlo

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/reduce"
)

func load(t testing.TB, in reduce.Input) (*program, []reduce.Pass) {
	t.Helper()
	p, passes, err := Load(in)
	if err != nil {
		t.Fatal(err)
	}
	return p.(*program), passes
}

// reduceWhile returns the smallest program whose text is interesting, and the number of calls.
func reduceWhile(t testing.TB, in reduce.Input, interesting func(text string) bool) (result reduce.Program, calls int) {
	t.Helper()
	start, passes := load(t, in)
	return formattest.Search(t, start, passes, interesting)
}

// expectText compares a program with a text, whatever the spaces in both.
func expectText(t *testing.T, p reduce.Program, want string) {
	t.Helper()
	if p == nil {
		t.Fatal("the edit was declined")
	}
	if !slices.Equal(strings.Fields(formattest.Text(p)), strings.Fields(want)) {
		t.Errorf("got\n%s\nwant\n%s", formattest.Text(p), want)
	}
}

// matching accepts the texts that match all the patterns.
func matching(patterns ...string) func(text string) bool {
	return func(text string) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return !regexp.MustCompile(pattern).MatchString(text) })
	}
}
