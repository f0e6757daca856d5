package mlir

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"opreduce/reduce"
)

func load(t testing.TB, text string) *program {
	t.Helper()
	p, _, err := Load(reduce.Input{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return p.(*program)
}

// reduceWith runs the whole search, and returns the result and the number of calls.
func reduceWith(t testing.TB, in reduce.Input, jobs int, fails func(text reduce.Text) bool) (*program, int) {
	t.Helper()
	p, passes, err := Load(in)
	if err != nil {
		t.Fatal(err)
	}
	var calls atomic.Int64
	best, err := reduce.Run(t.Context(), p, passes, func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		if calls.Add(1); fails(c.Text) {
			return reduce.Yes, nil
		}
		return reduce.No, nil
	}, reduce.Options{Jobs: jobs})
	if err != nil {
		t.Fatal(err)
	}
	return best.(*program), int(calls.Load())
}

// containing fails on the texts that have all the words.
func containing(words ...string) func(reduce.Text) bool {
	return func(text reduce.Text) bool {
		return !slices.ContainsFunc(words, func(word string) bool {
			return !slices.ContainsFunc(text, func(piece string) bool { return strings.Contains(piece, word) })
		})
	}
}
