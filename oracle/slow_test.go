package oracle

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"opreduce/oracle/internal/gpu"
	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/run"
)

var statedTime = regexp.MustCompile(`(\w+)=(\S+)`)

// costly answers as a compiler would whose costs the candidate states, as in "compile=5s". The
// reference's are stated as "plain_compile=1s".
func costly(req run.Request) run.Outcome {
	out, prefix := success(), ""
	if hasArg(req, "--plain") {
		prefix = "plain_"
	}
	out.Costs = run.Costs{}
	for _, m := range statedTime.FindAllStringSubmatch(req.Candidate.Text.String(), -1) {
		if name, isOurs := strings.CutPrefix(m[1], prefix); isOurs {
			in := run.Activity(name)
			out.Costs[in], _ = time.ParseDuration(m[2])
			if limit, isLimited := req.Budget[in]; isLimited && out.Costs[in] > limit {
				out.Costs[in], out.Exceeded = limit+proc.MeterTick, proc.CostLimit
				return out
			}
		}
	}
	if holds(req, " "+prefix+"crash") {
		out.Result = failure("INTERNAL: cannot fuse").Result
	}
	return out
}

func slowRig(t *testing.T, spec Spec, input string) *rig {
	spec.Kind, spec.Format, spec.Python = XLA, "hlo", "python"
	r := newRig(t, spec, gpu.Set{}, costly)
	r.original, r.base.Candidate = text(input), text(input)
	return r
}

func (r *rig) lastRequest() run.Request {
	requests := r.runner.Requests()
	return requests[len(requests)-1]
}

func TestSlowCandidateKeepsAMarginAndItsActivity(t *testing.T) {
	r := slowRig(t, Spec{SlowerThan: 10 * time.Second}, "compile=1s run=25s").ready()
	if got := r.Failure().Signature; got != SlowRun {
		t.Errorf("the signature is %q", got)
	}
	r.expect("run=11s", false, 1)
	r.expect("compile=40s", false, 1)
	r.expect("run=16s", true, 1)
	if limit := r.lastRequest().Budget[run.InProgram]; limit != 15*time.Second {
		t.Errorf("a candidate may run for %s, although its verdict is known at 15s", limit)
	}
}

func TestInputNearTheThresholdLeavesRoomForCandidates(t *testing.T) {
	r := slowRig(t, Spec{SlowerThan: 10 * time.Second}, "compile=12s").ready()
	r.expect("compile=11.5s", true, 1)
	r.expect("compile=10.5s", false, 1)
}

func TestCandidateThatIsMerelyLargeIsRefused(t *testing.T) {
	r := slowRig(t, Spec{SlowerThan: 10 * time.Second}, "compile=58s"+strings.Repeat("\nop", 100)).ready()
	r.expect("compile=16s"+strings.Repeat("\nop", 90), false, 1)
	r.expect("compile=16s"+strings.Repeat("\nop", 10), true, 1)
}

func TestSlowResultMustEndAsTheInputDoes(t *testing.T) {
	for _, result := range []string{"run=100h", "run=20s crash"} {
		r := slowRig(t, Spec{SlowerThan: 10 * time.Second}, "run=25s").ready()
		r.expect(result, true, 1)
		if confirmed, stale, err := r.Confirm(t.Context(), text(result)); confirmed || !stale || err != nil {
			t.Errorf("%s: confirmed %v, stale %v, %v", result, confirmed, stale, err)
		}
		r.expect(result, false, 1)
		r.expect("run=20s", true, 1)
	}
}

func TestFactorIsOverEachCandidatesOwnReference(t *testing.T) {
	r := slowRig(t, Spec{SlowerBy: 10}, "compile=25s plain_compile=1s").ready()
	r.expect("compile=2s plain_compile=100ms", true, 1)
	r.expect("compile=20s plain_compile=10s", false, 1)
	r.expect("compile=400ms plain_compile=1ms", false, 1)
	r.expect("compile=20s plain_crash", false, 1)
}

func TestInputThatIsNotSlowEnoughSaysItsCost(t *testing.T) {
	var missed *NotReproduced
	r := slowRig(t, Spec{SlowerThan: 10 * time.Second}, "compile=7s run=6s")
	if err := r.Observe(t.Context()); !errors.As(err, &missed) || !strings.Contains(missed.Reason, "compiling takes 7.00 s; running takes 6.00 s") || r.Calls() != 1 {
		t.Errorf("got %v after %d calls", err, r.Calls())
	}
}

func TestHangKeepsAMargin(t *testing.T) {
	for input, verdicts := range map[string]map[string]bool{
		"run=1h":  {"run=16s": true, "run=12s": false, "run=1s": false},
		"run=12s": {"run=11.5s": true, "run=10.5s": false},
	} {
		r := newRig(t, Spec{Timeout: 10 * time.Second}, gpu.Set{}, func(req run.Request) run.Outcome {
			out := success()
			if out.Elapsed = costly(req).Costs[run.InProgram]; out.Elapsed > req.Limits.Time {
				out.Elapsed, out.Exceeded = req.Limits.Time, proc.TimeLimit
			}
			return out
		})
		r.original, r.base.Candidate = text(input), text(input)
		r.ready()
		for candidate, accepted := range verdicts {
			r.expect(candidate, accepted, 3)
		}
	}
}
