package reduce_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"opreduce/reduce"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// items is a program whose one edit is to drop an item.
type items []string

func numbered(n int) items {
	out := make(items, n)
	for i := range out {
		out[i] = fmt.Sprintf("<%d>", i)
	}
	return out
}

func (p items) Candidate() reduce.Candidate { return reduce.Candidate{Text: reduce.Text(p)} }
func (p items) Size() reduce.Size           { return reduce.Size{Ops: len(p), Rank: []int{len(p)}} }

var drop = reduce.Pass{Name: "drop", List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
	all := p.(items)
	return &reduce.Edits{Weights: make([]int, len(all)), Apply: func(chosen []int) reduce.Program {
		rest := items{}
		for i, item := range all {
			if _, gone := slices.BinarySearch(chosen, i); !gone {
				rest = append(rest, item)
			}
		}
		return rest
	}}
})}

func run(t rapid.TB, start items, jobs int, fails func(string) bool) (items, int) {
	return runPasses(t, start, []reduce.Pass{drop}, jobs, fails)
}

func runPasses(t rapid.TB, start items, passes []reduce.Pass, jobs int, fails func(string) bool) (items, int) {
	var calls atomic.Int64
	best, err := reduce.Run(context.Background(), start, passes,
		func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
			calls.Add(1)
			if fails(c.Text.String()) {
				return reduce.Yes, nil
			}
			return reduce.No, nil
		}, reduce.Options{Jobs: jobs})
	if err != nil {
		t.Fatal(err)
	}
	return best.(items), int(calls.Load())
}

func needs(needed []string) func(string) bool {
	return func(text string) bool {
		return !slices.ContainsFunc(needed, func(s string) bool { return !strings.Contains(text, s) })
	}
}

func drawNeeded(t *rapid.T, start items) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(start), 1, min(6, len(start)), rapid.ID).Draw(t, "needed")
}

// erratic is not monotone: it also refuses a third of the texts, by their hash.
func erratic(t *rapid.T, start items) func(string) bool {
	has, salt := needs(drawNeeded(t, start)), rapid.Int().Draw(t, "salt")
	return func(text string) bool {
		h := fnv.New32a()
		fmt.Fprint(h, salt, text)
		return has(text) && h.Sum32()%3 != 0
	}
}

func TestResultIsOneMinimal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := numbered(rapid.IntRange(1, 80).Draw(t, "n"))
		fails := erratic(t, start)
		got, _ := run(t, start, 1, fails)
		if len(got) < len(start) && !fails(strings.Join(got, "")) {
			t.Fatalf("%v does not fail", got)
		}
		for i := range got {
			if fails(strings.Join(slices.Concat(got[:i], got[i+1:]), "")) {
				t.Fatalf("%v still fails without %s", got, got[i])
			}
		}
	})
}

func TestCallsAreBounded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := numbered(rapid.IntRange(1, 3000).Draw(t, "n"))
		needed := drawNeeded(t, start)
		got, calls := run(t, start, 1, needs(needed))
		k, n := float64(len(needed)), float64(len(start))
		if bound := int(2*k*math.Ceil(math.Log2(n/k)) + 4*k); len(got) != len(needed) || calls > bound {
			t.Fatalf("got %v in %d calls, want %v in at most %d", got, calls, needed, bound)
		}
	})
}

func TestJobsDoNotChangeTheResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := numbered(rapid.IntRange(1, 80).Draw(t, "n"))
		fails := erratic(t, start)
		want, _ := run(t, start, 1, fails)
		for _, jobs := range []int{2, 8} {
			if got, _ := run(t, start, jobs, fails); !slices.Equal(got, want) {
				t.Fatalf("%d jobs gave %v, one gave %v", jobs, got, want)
			}
		}
	})
}

func sleeping(fails func(string) bool) reduce.Oracle {
	return func(ctx context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		select {
		case <-ctx.Done():
			return reduce.Unknown, ctx.Err()
		case <-time.After(time.Second):
		}
		if fails(c.Text.String()) {
			return reduce.Yes, nil
		}
		return reduce.No, nil
	}
}

func scattered(random *rand.Rand, start items, k int) (needed []string) {
	for _, i := range random.Perm(len(start))[:k] {
		needed = append(needed, start[i])
	}
	return needed
}

func TestManyNeededEditsTakeFewCallsEach(t *testing.T) {
	const n, k, bugs = 2000, 8, 10
	random, start, sum := rand.New(rand.NewPCG(1, 2)), numbered(n), 0
	for range bugs {
		_, calls := run(t, start, 1, needs(scattered(random, start, k)))
		sum += calls
	}
	if factor := float64(sum) / bugs / (k * math.Log2(n/k)); factor > 1.5 {
		t.Errorf("took %.2f k log2(n/k) calls", factor)
	}
}

// Either of two far-apart items will do, so lanes that each drop one succeed alone and fail together.
func TestEditsThatOnlySucceedApartAreNotBothTaken(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		start := numbered(200)
		drawn := scattered(random, start, 5)
		fails := func(text string) bool {
			return needs(drawn[2:])(text) && (needs(drawn[:1])(text) || needs(drawn[1:2])(text))
		}
		if got, _ := run(t, start, 1, fails); len(got) != 4 || !fails(strings.Join(got, "")) {
			t.Fatalf("got %v of %v", got, drawn)
		}
	}
}

// Time is simulated: every run takes a second, and nothing else takes any.
func TestEightJobsSaveMostRounds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, want := range []struct{ needed, speedUp int }{{1, 3}, {3, 4}, {8, 5}} {
		took := map[int]time.Duration{}
		for range 6 {
			start := numbered(100 + random.IntN(900))
			oracle := sleeping(needs(scattered(random, start, want.needed)))
			for _, jobs := range []int{1, 8} {
				synctest.Test(t, func(t *testing.T) {
					began := time.Now()
					if _, err := reduce.Run(t.Context(), start, []reduce.Pass{drop}, oracle, reduce.Options{Jobs: jobs}); err != nil {
						t.Fatal(err)
					}
					took[jobs] += time.Since(began)
				})
			}
		}
		if time.Duration(want.speedUp)*took[8] > took[1] {
			t.Errorf("with %d needed, 8 jobs took %s and one took %s", want.needed, took[8], took[1])
		}
	}
}

func TestNoCandidateIsJudgedTwice(t *testing.T) {
	seen, fails := map[string]bool{}, needs([]string{"<3>", "<40>", "<41>"})
	run(t, numbered(64), 1, func(text string) bool {
		if seen[text] {
			t.Errorf("%q was judged again", text)
		}
		seen[text] = true
		return fails(text)
	})
}

func TestUselessRunsAreCancelled(t *testing.T) {
	// The empty program fails, so every other run is useless; none ends by itself.
	started := make(chan struct{}, 16)
	best, err := reduce.Run(t.Context(), numbered(8), []reduce.Pass{drop},
		func(ctx context.Context, c reduce.Candidate) (reduce.Verdict, error) {
			if c.Text.Len() == 0 {
				<-started
				return reduce.Yes, nil
			}
			started <- struct{}{}
			<-ctx.Done()
			return reduce.Unknown, ctx.Err()
		}, reduce.Options{Jobs: 4})
	if err != nil || best.Size().Ops != 0 {
		t.Fatalf("got %v, %v", best, err)
	}
}

func TestGateSparesLaterLevels(t *testing.T) {
	var listed []int
	gated := reduce.Pass{Name: "gated", List: func(_ reduce.Program, level int) *reduce.Edits {
		if listed = append(listed, level); level > 3 {
			return nil
		}
		return &reduce.Edits{Gate: level == 1}
	}}
	if _, err := reduce.Run(t.Context(), numbered(1), []reduce.Pass{gated}, nil, reduce.Options{}); err != nil || !slices.Equal(listed, []int{0, 1}) {
		t.Errorf("listed levels %v (%v)", listed, err)
	}
}

func TestErrorKeepsTheBest(t *testing.T) {
	broken := errors.New("broken")
	best, err := reduce.Run(t.Context(), numbered(8), []reduce.Pass{drop},
		func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
			switch len(c.Text) {
			case 0:
				return reduce.No, nil
			case 4:
				return reduce.Yes, nil
			}
			return reduce.Unknown, broken
		}, reduce.Options{})
	if !errors.Is(err, broken) || best.Size().Ops != 4 {
		t.Fatalf("got %v, %v", best, err)
	}
}

func TestAbortingPassEndsTheSearch(t *testing.T) {
	broken := errors.New("the helper is gone")
	aborting := reduce.Pass{Name: "aborting", List: func(reduce.Program, int) *reduce.Edits { panic(reduce.Abort{Err: broken}) }}
	best, err := reduce.Run(t.Context(), numbered(8), []reduce.Pass{drop, aborting},
		func(context.Context, reduce.Candidate) (reduce.Verdict, error) { return reduce.Yes, nil }, reduce.Options{})
	if !errors.Is(err, broken) || best.Size().Ops != 0 {
		t.Fatalf("got %v, %v", best, err)
	}
}

func TestPanickingPassIsSkipped(t *testing.T) {
	bad := reduce.Pass{Name: "bad", List: func(reduce.Program, int) *reduce.Edits { panic("oops") }}
	var told []string
	best, err := reduce.Run(t.Context(), numbered(8), []reduce.Pass{bad, drop},
		func(context.Context, reduce.Candidate) (reduce.Verdict, error) { return reduce.Yes, nil },
		reduce.Options{Panicked: func(pass string, _ error) { told = append(told, pass) }})
	if err != nil || best.Size().Ops != 0 || !slices.Equal(told, []string{"bad"}) {
		t.Fatalf("got %v, %v, told of %v", best, err, told)
	}
}
