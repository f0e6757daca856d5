package oracle

import (
	"maps"
	"slices"
	"time"

	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/symptom"
)

// PrintedTolerance is the default of both tolerances where numbers are compared as a command prints them.
const PrintedTolerance = symptom.PrintedTolerance

// Evidence is what a report or a test of the bug needs to know of the latest run that showed it.
type Evidence struct {
	// Silent says that the run exited with 0, so that only its output shows the bug.
	Silent bool
	// Fatal says that a signal or a limit ended it, and TooLarge that this was the limit on memory.
	Fatal, TooLarge bool
	// Compiling says that it is known to have failed before anything ran.
	Compiling bool
	// AllFiles says that it was given a copy of the user's folder, without which the bug did not show.
	AllFiles bool
	// Tolerances are the relative and the absolute one that a wrong result exceeds, if opreduce compared it.
	Tolerances []float64
	// FiniteReference says that the bug is a NaN or an infinity, of which the reference has none anywhere.
	FiniteReference bool
	// Threshold is the time that the slow activity exceeds, and OtherTime what the rest of the run took.
	Threshold, OtherTime time.Duration
	// BaselineVersions name the packages of a baseline that is an interpreter.
	BaselineVersions []string
	// BaselineOutput is what the baseline printed.
	BaselineOutput string
}

// Evidence describes the run that confirmed the result, or else the first.
func (o *Oracle) Evidence() Evidence {
	out := o.latest()
	e := Evidence{
		Silent: out.Succeeded(), Fatal: out.Signal != "" || out.Exceeded != "", TooLarge: out.Exceeded == proc.MemoryLimit,
		Compiling: out.Report.Phase.BeforeRunning(), Tolerances: out.Report.Tolerances, AllFiles: o.readsAllFiles,
		FiniteReference: out.Report.NotFinite != nil && out.Report.NotFinite.Clean,
	}
	if o.isSlow() {
		e.Fatal = out.Signal != "" && !out.Stopped()
		e.Threshold, e.OtherTime = o.slowness().Threshold(o.pace.in, out.Reference), o.pace.startUp[false]
		for _, in := range run.Activities {
			if in != o.pace.in {
				e.OtherTime += out.Costs[in]
			}
		}
	}
	if there := out.Reference; there != nil && o.base.Baseline != nil {
		e.BaselineVersions, e.BaselineOutput = reportedVersions(there), there.Stdout
	}
	return e
}

func reportedVersions(out *run.Outcome) (versions []string) {
	for _, name := range slices.Sorted(maps.Keys(out.Report.Versions)) {
		versions = append(versions, name+" "+out.Report.Versions[name])
	}
	return versions
}
