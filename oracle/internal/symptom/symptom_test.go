package symptom

import (
	"regexp"
	"slices"
	"testing"
	"time"

	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/run"
)

func ended(status int, log string) *run.Outcome {
	return &run.Outcome{Result: proc.Result{Status: status, Stderr: log + "\n"}}
}

func exceeded(limit string) *run.Outcome { return &run.Outcome{Result: proc.Result{Exceeded: limit}} }

func wrong(excess float64, asserted bool) *run.Outcome {
	out := ended(3, "")
	out.Report = run.Report{Mismatch: &run.Mismatch{Description: "output 0 differs", Excess: excess}, Asserted: asserted}
	return out
}

func withNaN(clean bool) *run.Outcome {
	out := ended(3, "")
	out.Report.NotFinite = &run.NotFinite{Description: "output 0 is not finite", Clean: clean}
	return out
}

func costing(in run.Activity, cost time.Duration) *run.Outcome {
	return &run.Outcome{Costs: run.Costs{in: cost}}
}

func against(baseline, out *run.Outcome) *run.Outcome {
	both := *out
	both.Reference = baseline
	return &both
}

func printing(here, there string) *run.Outcome {
	return against(&run.Outcome{Result: proc.Result{Stdout: there}}, &run.Outcome{Result: proc.Result{Stdout: here}})
}

func crashIn(phase run.Phase) *run.Outcome {
	return &run.Outcome{Result: proc.Result{Signal: "SIGSEGV"}, Report: run.Report{Phase: phase}}
}

func TestSymptoms(t *testing.T) {
	fuse, other, passed := ended(1, "INTERNAL: cannot fuse 3 ops"), ended(1, "INTERNAL: cannot tile"), ended(0, "")
	for name, test := range map[string]struct {
		Definition
		first         *run.Outcome
		signature     string
		same, differs []*run.Outcome
		flags         []string
	}{
		"error": {Definition{}, fuse, "INTERNAL: cannot fuse N ops",
			[]*run.Outcome{ended(1, "INTERNAL: cannot fuse 2 ops")}, []*run.Outcome{other, passed, run.NotMade(&run.Problem{})}, nil},
		"silent crash": {Definition{}, crashIn(run.Compiling), "SIGSEGV",
			[]*run.Outcome{crashIn(run.Compiling)}, []*run.Outcome{crashIn(run.Running)}, nil},
		"hang": {Definition{Timeout: time.Second}, exceeded(proc.TimeLimit), "timeout",
			[]*run.Outcome{exceeded(proc.TimeLimit)}, []*run.Outcome{exceeded(proc.MemoryLimit), fuse}, []string{"--timeout", "1s"}},
		"over a limit": {Definition{MemoryLimit: 8}, exceeded(proc.MemoryLimit), "memory limit exceeded",
			[]*run.Outcome{exceeded(proc.MemoryLimit)}, []*run.Outcome{exceeded(proc.DiskLimit)}, []string{"--memory-limit", "8"}},
		"match": {Definition{Match: regexp.MustCompile("(?m)cannot")}, fuse, "output matches cannot",
			[]*run.Outcome{other, ended(0, "cannot")}, []*run.Outcome{passed}, []string{"--match", "cannot"}},
		"test":          {Definition{Test: "t.sh"}, passed, "interesting to t.sh", []*run.Outcome{ended(0, "hello")}, []*run.Outcome{fuse}, nil},
		"inverted test": {Definition{Test: "t.sh", Invert: true}, fuse, "interesting to t.sh", []*run.Outcome{other}, []*run.Outcome{passed}, nil},
		"mismatch": {Definition{Compare: true}, wrong(100, false), "wrong result",
			[]*run.Outcome{wrong(10, false)}, []*run.Outcome{wrong(2, false), passed, fuse}, []string{"--compare"}},
		"asserted mismatch": {Definition{}, wrong(2, true), "wrong result", []*run.Outcome{wrong(1, true)}, []*run.Outcome{wrong(2, false)}, nil},
		"NaN": {Definition{Compare: true, NaN: true}, withNaN(true), "NaN or infinity",
			[]*run.Outcome{withNaN(true)}, []*run.Outcome{withNaN(false), passed, fuse}, []string{"--nan"}},
		"NaN beside an infinite mask": {Definition{}, withNaN(false), "NaN or infinity", []*run.Outcome{withNaN(false), withNaN(true)}, nil, nil},
		"slow": {Definition{Slow: Slowness{Than: time.Second, In: run.Activities}}, costing(run.InCompiler, time.Minute), "slow compile",
			[]*run.Outcome{costing(run.InCompiler, 2*time.Second)},
			[]*run.Outcome{costing(run.InCompiler, time.Second), costing(run.InProgram, time.Minute), fuse}, []string{"--slower-than", "1s"}},
		"regression": {Definition{Baseline: []string{"old tool", "{}"}}, against(passed, fuse), "INTERNAL: cannot fuse N ops",
			[]*run.Outcome{against(passed, fuse)},
			[]*run.Outcome{against(fuse, fuse), against(other, fuse), against(exceeded(proc.TimeLimit), fuse), against(passed, other)},
			[]string{"--baseline", "'old tool' '{}'"}},
		"printed mismatch": {Definition{Compare: true, ComparesLogs: true}, printing("2xf32=1 2", "2xf32=1 3"), "wrong result",
			[]*run.Outcome{printing("nan", "1e-3"), printing("-1", "1")},
			[]*run.Outcome{printing("1.0001", "1"), printing("NaN", "nan"), printing("1 2", "3")}, []string{"--compare"}},
		"printed NaN": {Definition{Compare: true, NaN: true, ComparesLogs: true}, printing("[1 nan]", "[1 2]"), "NaN or infinity",
			[]*run.Outcome{printing("-inf inf", "-inf 2")}, []*run.Outcome{printing("-inf 1", "-inf 2"), printing("info: 1", "2")}, []string{"--nan"}},
	} {
		first := test.See(test.first)
		if first.String() != test.signature || !slices.Equal(test.Flags(), test.flags) {
			t.Errorf("%s: signature %q, flags %q", name, first, test.Flags())
		}
		for i, out := range slices.Concat(test.same, test.differs) {
			if want := i < len(test.same); first.Recurs(test.See(out)) != want {
				t.Errorf("%s: outcome %d recurs: want %v", name, i, want)
			}
		}
	}
}
