package oracle

import (
	"testing"

	"opreduce/oracle/internal/gpu"
	"opreduce/oracle/internal/run"
)

func baselineRig(t *testing.T, answer func(req run.Request, onBaseline bool) run.Outcome) *rig {
	spec := script
	spec.Baseline = []string{"old/python"}
	r := newRig(t, spec, gpu.Set{}, func(req run.Request) run.Outcome { return answer(req, req.Python == "old/python") })
	r.configured = true // neither interpreter exists
	return r.ready()
}

func TestBaselineTakesThePlaceOfTheEagerRun(t *testing.T) {
	r := baselineRig(t, func(req run.Request, onBaseline bool) run.Outcome {
		if onBaseline && holds(req, "abs") && !hasArg(req, "eager") {
			return success()
		}
		return sineBug(req)
	})
	r.expect("abs sine", true, 2)
	r.expect("sine", false, 2)
	r.expect("abs", false, 1)
}

func TestResultPassesItsOwnAssertionOnTheBaseline(t *testing.T) {
	r := baselineRig(t, func(req run.Request, onBaseline bool) run.Outcome {
		out, compares := failure("AssertionError: not close"), hasArg(req, "compare")
		if onBaseline && (compares || !holds(req, "rounds")) {
			return success()
		} else if compares {
			out.Report.Mismatch = &run.Mismatch{Description: "output 0 differs", Excess: 100}
		}
		return out
	})
	r.culpritSought = true
	r.expect("rounds", true, 2)
	if confirmed, stale, err := r.Confirm(t.Context(), text("rounds")); confirmed || !stale || err != nil {
		t.Errorf("confirmed %v, stale %v, %v", confirmed, stale, err)
	}
	r.expect("rounds", false, 2)
	r.expect("exact", true, 2)
}
