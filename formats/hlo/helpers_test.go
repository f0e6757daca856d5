package hlo

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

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

func textOf(p reduce.Program) string { return p.Candidate().Text.String() }

func verdict(yes bool) reduce.Verdict {
	if yes {
		return reduce.Yes
	}
	return reduce.No
}

// reduceWhile returns the smallest program whose text is interesting, and the number of calls.
func reduceWhile(t testing.TB, in reduce.Input, interesting func(text string) bool) (result reduce.Program, calls int) {
	t.Helper()
	start, passes := load(t, in)
	result, err := reduce.Run(t.Context(), start, passes, func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		calls++
		return verdict(interesting(c.Text.String())), nil
	}, reduce.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result, calls
}

// expectText compares a program with a text, whatever the spaces in both.
func expectText(t *testing.T, p reduce.Program, want string) {
	t.Helper()
	if p == nil {
		t.Fatal("the edit was declined")
	}
	if !slices.Equal(strings.Fields(textOf(p)), strings.Fields(want)) {
		t.Errorf("got\n%s\nwant\n%s", textOf(p), want)
	}
}

// containing accepts the texts that match all the patterns.
func containing(patterns ...string) func(text string) bool {
	return func(text string) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return !regexp.MustCompile(pattern).MatchString(text) })
	}
}
