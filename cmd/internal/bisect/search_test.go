package bisect

import (
	"flag"
	"math/bits"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"opreduce/job"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// searchOf reads a history with one letter a release: g for good, b for bad and s for skipped.
func searchOf(history string, tries *int) *search {
	return &search{verdicts: make([]string, len(history)), try: func(position int) (string, error) {
		*tries++
		return map[byte]string{'g': job.Good, 'b': job.Bad, 's': job.Skipped}[history[position]], nil
	}}
}

func TestEdgesAreExactDespiteSkips(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		run := func(letter byte, least int) []byte {
			return slices.Repeat([]byte{letter}, rapid.IntRange(least, 30).Draw(r, "length"))
		}
		before, during := run('g', 0), run('b', 1)
		history := slices.Concat(before, during, run('g', 0))
		start := len(before) + rapid.IntRange(0, len(during)-1).Draw(r, "start")
		skips := rapid.SliceOfN(rapid.IntRange(0, len(history)-1), 0, 3).Draw(r, "skips")
		for _, position := range skips {
			if position != start {
				history[position] = 's'
			}
		}
		for _, step := range []int{-1, 1} {
			wantBad, wantGood, tries := start, -1, 0
			for p := start; p >= 0 && p < len(history) && wantGood < 0; p += step {
				switch history[p] {
				case 'b':
					wantBad = p
				case 'g':
					wantGood = p
				}
			}
			s := searchOf(string(history), &tries)
			s.verdicts[start] = job.Bad
			if bad, good, _ := s.edge(start, step); bad != wantBad || good != wantGood {
				r.Fatalf("%s from %d by %d: got %d and %d, want %d and %d", history, start, step, bad, good, wantBad, wantGood)
			}
			if most := (2 + len(skips)) * bits.Len(uint(len(history))); tries > most {
				r.Fatalf("%s from %d by %d took %d tries", history, start, step, tries)
			}
		}
	})
}

func TestOldReleasesThatCannotRunAreNotAllTried(t *testing.T) {
	history, tries := "ssssssssssssssssssssssssssssssssssssssssbbbbb", 0
	s := searchOf(history, &tries)
	s.verdicts[44] = job.Bad
	if bad, good, _ := s.edge(44, -1); bad != 40 || good != -1 || tries > 10 {
		t.Errorf("got %d and %d after %d tries", bad, good, tries)
	}
}

func TestABugThatIsAbsentAtBothEndsIsFound(t *testing.T) {
	for history, wantsOne := range map[string]bool{"ggggbbbgggggggggg": true, "sgggggggggbbbgggs": true, "gggggggggggggggg": false, "gs": false} {
		tries := 0
		found, _ := searchOf(history, &tries).findBad(len(history) - 1)
		if (found >= 0) != wantsOne || found >= 0 && history[found] != 'b' || tries > mostGuesses {
			t.Errorf("%s: got %d after %d tries", history, found, tries)
		}
	}
}

func TestVersionsAreOrderedByNumber(t *testing.T) {
	sorted := []string{"0.4.9", "0.4.30", "0.10.2", "0.12.0", "0.12.0.1", "0.12.1", "2.9.0+cpu", "2.10"}
	if !slices.IsSortedFunc(sorted, compareVersions) || compareVersions("0.12.0", "0.12.0.1") >= 0 || compareVersions("2.10", "2.10.0") != 0 {
		t.Error("the order is wrong")
	}
}
