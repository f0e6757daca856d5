package reduce_test

import (
	"context"
	"slices"
	"testing"

	"opreduce/reduce"
)

func countCalls(t *testing.T, start items, passes []reduce.Pass, fails func(string) bool) (best items, calls int) {
	result, err := reduce.Run(t.Context(), start, passes, func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		if calls++; fails(c.Text.String()) {
			return reduce.Yes, nil
		}
		return reduce.No, nil
	}, reduce.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.(items), calls
}

func TestBisectSpendsCallsByTheOdds(t *testing.T) {
	start := numbered(500)
	// Each of the last ten items is twice as likely to be needed as the one before it.
	byOdds := reduce.Pass{Name: "drop", Strategy: reduce.Bisect, List: func(p reduce.Program, level int) *reduce.Edits {
		edits := drop.List(p, level)
		if edits == nil || len(p.(items)) < len(start) {
			return nil
		}
		for i := range 10 {
			edits.Weights[490+i] = 500 << i
		}
		return edits
	}}
	for _, test := range []struct {
		needed    []string
		mostCalls int
	}{{start[499:], 1}, {start[497:498], 4}, {start[7:8], 20}} {
		if got, calls := countCalls(t, start, []reduce.Pass{byOdds}, needs(test.needed)); !slices.Equal(got, test.needed) || calls > test.mostCalls {
			t.Errorf("got %v in %d calls, want %v in %d", got, calls, test.needed, test.mostCalls)
		}
	}
	if got, calls := countCalls(t, start, []reduce.Pass{byOdds}, needs([]string{start[495], start[498]})); !slices.Equal(got, start[495:]) || calls > 6 {
		t.Errorf("with two needed, got %v in %d calls, want all from the first of them", got, calls)
	}
}

func TestAHandfulOfNeededEditsTakesOneCallEach(t *testing.T) {
	start := numbered(5)
	if _, calls := countCalls(t, start, []reduce.Pass{drop}, needs(start)); calls != 1+len(start) {
		t.Errorf("took %d calls", calls)
	}
}

func TestPolishingRunsNoPassAgain(t *testing.T) {
	for polishes, want := range map[bool]int{true: 1, false: 2} {
		listed, polish := 0, drop
		polish.Polishes = polishes
		idle := reduce.Pass{Name: "idle", List: func(reduce.Program, int) *reduce.Edits { listed++; return nil }}
		if countCalls(t, numbered(3), []reduce.Pass{idle, polish}, needs(numbered(1))); listed != want {
			t.Errorf("Polishes is %v: the other pass ran %d times", polishes, listed)
		}
	}
}
