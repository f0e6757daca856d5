package job

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"

	"opreduce/input"
	"opreduce/oracle"
)

// The values of Release.Verdict and Trial.Verdict.
const (
	Good    = "good"
	Bad     = "bad"
	Skipped = "skipped" // it cannot run the repro, or fails in another way
)

// Releases say between which releases of a package a failure comes and goes. A version is
// empty if there is no such release among those that were searched.
type Releases struct {
	Package    string `json:"package,omitempty"`
	LastGood   string `json:"last_good,omitempty"`
	FirstBad   string `json:"first_bad,omitempty"`
	LastBad    string `json:"last_bad,omitempty"`
	FirstFixed string `json:"first_fixed,omitempty"`
	// Newest is the newest release that could be searched.
	Newest        string `json:"newest,omitempty"`
	NewestVerdict string `json:"newest_verdict,omitempty"`
	// Tried holds every release that has a verdict, the oldest first.
	Tried []Release `json:"releases,omitempty"`
}

// A Release is a version of a package, and what it did with a repro.
type Release struct {
	Version string `json:"version"`
	Verdict string `json:"verdict"`
	// Detail is the signature of a bad release, or why one was skipped.
	Detail string `json:"detail,omitempty"`
	// Python is the version of the interpreter that it ran on.
	Python string `json:"python,omitempty"`
}

// A Trial is a run on another release of the compiler.
type Trial struct {
	Verdict, Detail string
	Result          *Result // never nil
}

// CheckAgainst is [Check] on another release of the compiler than those that gave the known
// results. A failure is Bad if it is one of theirs, perhaps reworded, or if none is known.
func CheckAgainst(ctx context.Context, in *input.Input, cfg Config, known []*Result) (Trial, error) {
	flaky := false
	if known != nil {
		// The script's own assertion may be strict enough to fail on any release.
		cfg.Spec.Compare, flaky = known[0].Details.Spec.Compare, known[0].FlakyRate > 0
		cfg.Spec.NaN, cfg.Oracle.Expect = known[0].Details.Spec.NaN, ""
		cfg.Oracle.NamedFilesOnly = !known[0].Details.Evidence.AllFiles // or each good release would run twice
		if !known[0].Details.Failure.Clues.AgainstBaseline && cfg.Spec.SlowerBy == 0 {
			cfg.Spec.Baseline = nil // the input is known to pass there
		}
	}
	cfg.Oracle.Once = !flaky
	j := newJob(in, cfg)
	r, err := j.perform(ctx, Reproduced, (*job).check)
	skip := func(why string) (Trial, error) { return Trial{Skipped, why, r}, nil }
	var missed *oracle.NotReproduced
	var setup *oracle.SetupError
	switch {
	case errors.As(err, &missed):
		if missed.Hung || missed.Unmet {
			return skip(missed.Reason)
		} else if why := cmp.Or(missed.Got, j.oracle.Unfinished()); why != "" {
			return skip(why)
		} else if leftGPU(known, j.oracle.Failure().Device) {
			return skip("it ran on the CPU")
		}
		return Trial{Verdict: Good, Result: r}, nil
	case errors.As(err, &setup):
		return skip(setUpProblem(setup))
	case err != nil:
		return Trial{Result: r}, err
	case known == nil && !j.oracle.Unsuited(), slices.ContainsFunc(known, func(k *Result) bool { return j.oracle.Resembles(k.Details.oracle) }):
		return Trial{Bad, r.Signature, r}, nil
	}
	return skip("it fails in another way: " + r.Signature)
}

func leftGPU(known []*Result, device string) bool {
	return known != nil && device == "CPU" && known[0].Device != "" && known[0].Device != "CPU"
}

var raised = regexp.MustCompile(`(?m)^\s*[\w.]*Error: .*`)

// setUpProblem leaves out the advice, which is for the user's own environment, and any traceback.
func setUpProblem(err *oracle.SetupError) string {
	if all := raised.FindAllString(err.Problem, -1); all != nil {
		return all[len(all)-1]
	}
	return err.Problem
}
