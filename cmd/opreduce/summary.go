package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"opreduce/cmd/internal/report"
	"opreduce/cmd/internal/triage"
	"opreduce/formats"
	"opreduce/job"
	"opreduce/oracle"
)

// A result that fits on a screen is shown there.
const mostLinesShown = 40

// A slow result of more ops than this has no one cause.
const manyOps = 100

func (c *console) summarize(r *job.Result, showProgram bool) {
	c.clear()
	d := r.Details
	if text := d.Candidate.Text; showProgram && c.terminal && text.Len() < 4000 && strings.Count(text.String(), "\n") <= mostLinesShown {
		c.print("\n" + strings.TrimRight(text.String(), "\n"))
	}
	unit := "op"
	if r.Format == formats.Text {
		unit = "line"
	}
	lines := []string{"", fmt.Sprintf("Reduced %s to %d (%d bytes to %d) in %d runs and %.1f s.",
		report.Count(r.Before.Ops, unit), r.After.Ops, r.Before.Bytes, r.After.Bytes, r.OracleCalls, r.Seconds)}
	if r.Unreduced != "" {
		lines[1] = fmt.Sprintf("Removed nothing from %s in %d runs and %.1f s: %s.", report.Count(r.Before.Ops, unit), r.OracleCalls, r.Seconds, r.Unreduced)
	}
	row := func(when bool, label, text string) {
		if when {
			lines = append(lines, fmt.Sprintf("  %-10s %s", label, text))
		}
	}
	row(true, "result", r.Output)
	row(len(d.Candidate.Files) > 0, "data", oracle.DataDir(r.Output))
	row(r.Needs != nil, "needs", strings.Join(r.Needs[:min(len(r.Needs), mostLinesShown)], ", "))
	row(len(r.Needs) > mostLinesShown, "", "and more, which --json lists")
	row(true, "signature", r.Signature)
	row(d.Failure.Clues.WrongResult && d.Failure.Log != "" && !strings.Contains(d.Failure.Log, "\n"), "mismatch", d.Failure.Log)
	row(d.Failure.Clues.Slow, "time", d.Failure.Log)
	row(r.Device != "", "device", r.Device)
	row(r.Target != "", "target", d.Failure.TargetModel+"; it was only compiled, and nothing ran")
	row(r.Pass != "" && d.WorksWithoutPass, "pass", "it works with "+r.Pass+" disabled")
	row(r.Pass != "" && !d.WorksWithoutPass, "pass", "it fails in "+r.Pass)
	row(r.FlakyRate > 0, "flaky", fmt.Sprintf("it fails in about %.0f%% of runs", 100*r.FlakyRate))
	row(d.Failure.InConversion, "note", "it fails in jaxlib's conversion from HLO to StableHLO and back, which other XLA tools skip")
	row(r.NothingCompiled, "warning", "nothing is compiled in it any more, so it shows no bug of a compiler. "+
		"The input fails in eager mode too; if it passes on another version, pass that as --baseline")
	row(d.Failure.Clues.Slow && r.After.Ops > manyOps && r.Stopped == job.Fixpoint, "warning",
		"no few ops have this cost, so it may be slow merely because it is large; a factor or --baseline rules that out")
	row(r.Verified, "validity", "it passes "+d.Failure.Verifier)
	row(d.Failure.Clues.Invalid, "validity", "the input is invalid, and that is the error")
	row(!r.Verified && !d.Failure.Clues.Invalid, "validity", "not checked: "+whyUnverified(r))
	row(r.Stopped == job.TimeLimit, "stopped", "at the time limit; the same command goes on from here")
	row(!r.Confirmed, "stopped", "early, and the result is not confirmed; the same command goes on from here")
	row(true, "replay", r.Command)
	row(r.BaselineCommand != "", "baseline", r.BaselineCommand)
	row(d.SaveAs != "", "", "Save the result as "+d.SaveAs+" first.")
	row(r.CommandReduced, "", "This command was reduced, and differs from yours. The result fails under both.")
	for _, a := range r.Alternatives {
		row(true, "one pass", fmt.Sprintf("%s (%s) is the IR that the failing pass gets:", a.Output, report.Count(a.After.Ops, "op")))
		row(true, "", a.Command)
	}
	if ir := d.Lowered; ir != nil {
		row(true, "IR", fmt.Sprintf("%s (%s) fails in the same way without the framework:", ir.Output, report.Count(ir.After.Ops, "op")))
		row(true, "", ir.Command)
		row(len(ir.Details.Candidate.Files) > 0, "IR data", oracle.DataDir(ir.Output))
	}
	row(d.NotLowered != "", "IR", "none: "+d.NotLowered)
	row(r.Test != "", "test", r.Test)
	row(r.FirstBad != "", "releases", strings.Join(report.Releases(r.Releases), "\n"+strings.Repeat(" ", 13)))
	c.print(strings.Join(lines, "\n"))
}

func whyUnverified(r *job.Result) string {
	switch {
	case r.Details.Spec.Traits().RunsScript && r.Details.Spec.IsSlow():
		return "a slow script is not run eagerly"
	case r.Details.Spec.Traits().RunsScript && r.Unreduced != "" && r.Stopped == job.TimeLimit:
		return "there was no time for an eager run, or it failed"
	case r.Details.Spec.Traits().RunsScript:
		return "the input fails in eager mode too, or compiles nothing that has an eager mode"
	case r.Format == formats.Python:
		return "only the python oracle runs scripts eagerly"
	}
	return "no verifier at hand passes the input"
}

func (c *console) summarizeTriage(x *triage.Index, dir string) {
	c.clear()
	lines := []string{""}
	for _, b := range x.Bugs {
		lines = append(lines, fmt.Sprintf("%-5s %11s %8s  %s", b.State(), report.Count(b.Count, "file"), report.Count(b.After.Ops, "op"), b.Name))
	}
	others := map[string]int{}
	for _, other := range x.Others {
		others[other.Status]++
	}
	totals := fmt.Sprintf("%s, %d new", report.Count(len(x.Bugs), "bug"), x.New())
	for _, status := range slices.Sorted(maps.Keys(others)) {
		totals += fmt.Sprintf("; %d %s", others[status], status)
	}
	c.print(strings.Join(append(lines, fmt.Sprintf("%s; %s. See %s", totals, report.Count(x.OracleCalls, "run"), filepath.Join(dir, "index.md"))), "\n"))
}
