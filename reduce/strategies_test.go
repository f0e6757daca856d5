package reduce_test

import (
	"slices"
	"testing"

	"opreduce/reduce"
)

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
		if got, calls := runPasses(t, start, []reduce.Pass{byOdds}, 1, needs(test.needed)); !slices.Equal(got, test.needed) || calls > test.mostCalls {
			t.Errorf("got %v in %d calls, want %v in %d", got, calls, test.needed, test.mostCalls)
		}
	}
	if got, calls := runPasses(t, start, []reduce.Pass{byOdds}, 1, needs([]string{start[495], start[498]})); !slices.Equal(got, start[495:]) || calls > 6 {
		t.Errorf("with two needed, got %v in %d calls, want all from the first of them", got, calls)
	}
}

func TestAHandfulOfNeededEditsTakesOneCallEach(t *testing.T) {
	start := numbered(5)
	if _, calls := runPasses(t, start, []reduce.Pass{drop}, 1, needs(start)); calls != 1+len(start) {
		t.Errorf("took %d calls", calls)
	}
}

func TestPolishingRunsNoPassAgain(t *testing.T) {
	for polishes, want := range map[bool]int{true: 1, false: 2} {
		listed, polish := 0, drop
		polish.Polishes = polishes
		idle := reduce.Pass{Name: "idle", List: func(reduce.Program, int) *reduce.Edits { listed++; return nil }}
		if runPasses(t, numbered(3), []reduce.Pass{idle, polish}, 1, needs(numbered(1))); listed != want {
			t.Errorf("Polishes is %v: the other pass ran %d times", polishes, listed)
		}
	}
}

func TestEditsThatWaitAreTriedOnceOnWhatOtherPassesLeave(t *testing.T) {
	var tried []int
	doubtful := reduce.Pass{Name: "doubtful", List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
		return &reduce.Edits{Weights: []int{1}, Waits: true, Apply: func([]int) reduce.Program {
			tried = append(tried, p.Size().Ops)
			return items{"<other>"}
		}}
	})}
	for _, start := range []items{numbered(6), numbered(2)} { // the other pass can do nothing for the second
		tried = nil
		if runPasses(t, start, []reduce.Pass{doubtful, drop}, 1, needs(numbered(2))); !slices.Equal(tried, []int{2}) {
			t.Errorf("from %d items, it was tried on programs of %v", len(start), tried)
		}
	}
}
