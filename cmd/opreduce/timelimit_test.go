package main

import (
	"testing"
	"time"

	"opreduce/internal/cases"
	"opreduce/internal/testenv"
)

// The limits differ from case to case, so that they end different stages.
func TestCasesEndWithinTheTimeLimit(t *testing.T) {
	testenv.Slow(t)
	all, err := cases.All(testenv.Root("testdata", "cases"))
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range all {
		t.Run(c.Name, func(t *testing.T) {
			if c.Kind == "slow" {
				t.Skip("check stops a slow run early, so it does not tell how long one takes")
			}
			s := newSandbox(t)
			_, words := s.withCase(c.Name)
			began := time.Now()
			s.run(exitOK, with(args("check"), words...))
			run := time.Since(began)

			limit := run * []time.Duration{1, 3, 5, 8}[i%4] / 2
			began = time.Now()
			o := s.reduce(with(args("-j1", "--time-limit", limit.String()), words...)...)
			over := float64(time.Since(began)-limit) / float64(run)
			t.Logf("a run takes %.1f s; with a limit of %.1f s it stopped at %s, %.1f runs past the limit", run.Seconds(), limit.Seconds(), o.Stopped, over)
			if over > 3 {
				t.Error("want at most three runs past the limit")
			}
		})
	}
}
