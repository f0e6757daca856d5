package backend

import (
	"context"
	"regexp"
	"strings"

	"opreduce/internal/pipeline"
	"opreduce/oracle/internal/run"
)

// Triton has MLIR survive a crash, and then name the pass, by its class, after a reproducer.
var failedPass = regexp.MustCompile("Pipeline failed while executing \\[?`(?:[^`]*::)?(\\w+)`")

// blameByLog names the pass that a log says has failed. It gives the pass's flag, as an
// -opt tool takes it, if the reproducer has one of the same letters.
func blameByLog(out *run.Outcome) Blame {
	class := lastGroup(failedPass, out.Stderr)
	if class == "" {
		return Blame{}
	}
	letters := strings.TrimSuffix(strings.ToLower(class), "pass")
	for _, pass := range pipeline.Passes(strings.TrimRight(lastGroup(tritonPipeline, out.Stderr), `)",`)) {
		if flag, _, _ := strings.Cut(pass, "{"); strings.EqualFold(strings.ReplaceAll(flag, "-", ""), letters) {
			return Blame{Pass: flag}
		}
	}
	return Blame{Pass: class}
}

func (triton) Blame(_ context.Context, inquiry Inquiry) (Blame, error) {
	return blameByLog(inquiry.First), nil
}

// Blame serves a script whose Triton kernel fails.
func (python) Blame(_ context.Context, inquiry Inquiry) (Blame, error) {
	return blameByLog(inquiry.First), nil
}
