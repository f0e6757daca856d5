package oracle

import (
	"context"
	"regexp"
	"slices"

	"opreduce/reduce"
)

// A Blame names the pass at fault. The zero value says that it is not known.
type Blame struct {
	Pass string
	// Cures says that the failure goes away without the pass. Otherwise it occurs in it.
	Cures bool
}

// Blame looks for the pass of XLA or IREE that makes a result fail.
func (o *Oracle) Blame(ctx context.Context, c reduce.Candidate) (Blame, error) {
	spec, stage := o.base.Spec, o.first.note("stage")
	switch {
	case o.cure != "":
		return Blame{o.cure, true}, nil
	case o.invalid || o.rate != 0 || o.first.Exceeded != "" || spec.Compare:
	case spec.Kind == XLA && (stage == "compile" || stage == "run") && !o.Failure().InConversion:
		return o.blameXLA(ctx, c)
	case spec.Kind == IREE && stage == "compile" || spec.tool() == "iree-compile":
		return o.blameIREE(ctx, c)
	}
	return Blame{}, nil
}

var (
	xlaRefused = regexp.MustCompile(`(?m)^Failed after ([\w-]+)$`)
	xlaStarted = regexp.MustCompile(`(?m)\] +HLO pass ([\w-]+)$`)
	xlaChanged = regexp.MustCompile(`(?m)Pass caused changes ([\w-]+)$`)
	// The last pipeline of a compilation; what fails after it is in no pass.
	xlaFinished = regexp.MustCompile(`(?i)after.scheduling|post.scheduling`)
)

func (o *Oracle) blameXLA(ctx context.Context, c reduce.Candidate) (Blame, error) {
	if pass := lastGroup(xlaRefused, o.first.Stderr); pass != "" && pass != "pipeline-start" {
		return Blame{Pass: pass}, nil
	}
	req := o.request(c)
	req.Step, req.Warm = stepTrace, false // logging is set up at import
	req.Candidate.Env = append(slices.Clone(c.Env), "TF_CPP_MIN_LOG_LEVEL=0", "TF_CPP_VMODULE=hlo_pass_pipeline=3")
	obs, err := o.run(ctx, req)
	if err != nil {
		return Blame{}, err
	}
	if !obs.succeeded() && !xlaFinished.MatchString(obs.Stderr) {
		return Blame{Pass: lastGroup(xlaStarted, obs.Stderr)}, nil
	}
	var changed []string
	for _, m := range xlaChanged.FindAllStringSubmatch(obs.Stderr, -1) {
		changed = append(changed, m[1])
	}
	pass, err := o.cureAmong(ctx, c, slices.DeleteFunc(slices.Clone(optionalPasses), func(p string) bool { return !slices.Contains(changed, p) }))
	return Blame{pass, pass != ""}, err
}

var (
	mlirFailed  = regexp.MustCompile(`IR Dump After \S+ Failed(?:: | \()([\w-]+)`)
	mlirStarted = regexp.MustCompile(`IR Dump Before \S+?(?:: | \()([\w-]+)`)
)

func (o *Oracle) blameIREE(ctx context.Context, c reduce.Candidate) (Blame, error) {
	req := o.request(c)
	req.Extra = []string{"--mlir-disable-threading", "--mlir-print-ir-after-failure"}
	if o.wanted.Signal != "" {
		req.Extra[1] = "--mlir-print-ir-before-all"
	}
	obs, err := o.run(ctx, req)
	if err != nil {
		return Blame{}, err
	}
	if o.wanted.Signal != "" && obs.Signal == o.wanted.Signal {
		return Blame{Pass: lastGroup(mlirStarted, obs.Stderr)}, nil
	}
	if m := mlirFailed.FindStringSubmatch(obs.Stderr); m != nil {
		return Blame{Pass: m[1]}, nil // the innermost comes first
	}
	return Blame{}, nil
}

func lastGroup(pattern *regexp.Regexp, log string) string {
	if all := pattern.FindAllStringSubmatch(log, -1); all != nil {
		return all[len(all)-1][1]
	}
	return ""
}
