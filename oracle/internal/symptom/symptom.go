// Package symptom says whether an outcome shows a bug, and whether two outcomes show
// the same one. It does not know which tool ran.
package symptom

import (
	"regexp"
	"time"

	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// A Symptom is one way in which a bug shows.
type Symptom interface {
	// See returns the signature that an outcome has under this symptom. The zero signature
	// says that it shows no bug. If the symptom does not apply, the next one is asked.
	See(Definition, *run.Outcome) (s signature.Signature, applies bool)
	// Same reports whether a later outcome shows the bug of a first one, which had this symptom.
	Same(first, later Sighting) bool
	// Flags returns the flags with which `opreduce check` looks for the symptom as defined.
	Flags(Definition) []string
}

// table lists the symptoms in the order in which they are asked. The last always applies.
var table = []Symptom{regression{}, slow{}, hang{}, overLimit{}, interesting{}, match{}, notFinite{}, mismatch{}, loggedError{}}

// A Definition is what the user has said about the bug.
type Definition struct {
	File   string // the candidate's name, which signatures leave out
	Script bool   // the candidate is a Python script

	Timeout     time.Duration
	MemoryLimit int64
	Match       *regexp.Regexp
	// Test names the user's test, if its exit status decides. Invert says that failing is interesting.
	Test   string
	Invert bool

	Compare    bool
	Rtol, Atol *float64
	// ComparesCalls says that opreduce compares a script's calls, so what the script prints does not count.
	ComparesCalls bool
	// ComparesLogs says that the results are the numbers that the user's command and the baseline print.
	ComparesLogs bool
	// NaN narrows Compare to results that are not finite.
	NaN bool

	Slow Slowness
	// Baseline is the interpreter or the command under which a candidate must pass.
	Baseline []string
}

// Automatic returns the definition without the user's own pattern, test, threshold or baseline.
func (d Definition) Automatic() Definition {
	d.Match, d.Test, d.Slow, d.Baseline, d.ComparesLogs = nil, "", Slowness{}, nil, false
	return d
}

// A Sighting is an outcome, and the bug that it shows. The signature is zero if there is none.
type Sighting struct {
	signature.Signature
	Outcome *run.Outcome
	symptom Symptom
}

// See returns what an outcome shows. A run that a problem of the set-up stopped shows nothing.
func (d Definition) See(out *run.Outcome) Sighting {
	for _, symptom := range table {
		if out.Report.Setup != nil {
			break
		}
		if s, applies := symptom.See(d, out); applies {
			return Sighting{s, out, symptom}
		}
	}
	return Sighting{Outcome: out}
}

// Recurs reports whether a later sighting is of the same bug as this one.
func (s Sighting) Recurs(later Sighting) bool {
	return s.Text != "" && later.Outcome.Unmet == "" && s.symptom.Same(s, later)
}

// Flags returns the flags with which `opreduce check` looks for the bug as defined.
func (d Definition) Flags() (flags []string) {
	for _, symptom := range table {
		flags = append(flags, symptom.Flags(d)...)
	}
	return flags
}

// bySignature is embedded by symptoms whose signature says all.
type bySignature struct{}

func (bySignature) Same(first, later Sighting) bool { return first.Same(later.Signature) }

// logOf returns an outcome as the signature package wants it.
func (d Definition) logOf(out *run.Outcome) signature.Run {
	return signature.Run{Stdout: out.Stdout, Stderr: out.Stderr, Status: out.Status, Signal: out.Signal, File: d.File, Python: d.Script}
}

// inPhase ties a signature to how far the run got. Failures with no message differ in little else.
func inPhase(s signature.Signature, out *run.Outcome) signature.Signature {
	if s.Text != "" {
		s.Details["phase"] = string(out.Report.Phase)
	}
	return s
}
