// Package formattest holds what the tests of the formats share.
package formattest

import (
	"context"
	"slices"
	"strings"
	"testing"

	"opreduce/reduce"
)

// Text returns a program as the oracle would see it.
func Text(p reduce.Program) string { return p.Candidate().Text.String() }

// Search runs a whole reduction, and returns the result and the number of oracle calls.
func Search(t testing.TB, p reduce.Program, passes []reduce.Pass, fails func(text string) bool) (result reduce.Program, calls int) {
	t.Helper()
	result, err := reduce.Run(t.Context(), p, passes, func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		if calls++; fails(c.Text.String()) {
			return reduce.Yes, nil
		}
		return reduce.No, nil
	}, reduce.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result, calls
}

// Containing accepts the texts that have all the parts.
func Containing(parts ...string) func(text string) bool {
	return func(text string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
	}
}
