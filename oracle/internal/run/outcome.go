package run

import (
	"fmt"
	"time"

	"opreduce/oracle/internal/proc"
)

// An Outcome is what a run showed.
type Outcome struct {
	proc.Result
	Report Report
	Files  map[string][]byte // what it left in $OPREDUCE_OUT
	// Unmet is the label of the requirement that failed. Result is then that script's.
	Unmet   string
	Elapsed time.Duration
	Costs   Costs // if the request had a budget
	// Reference is the baseline's run of the same candidate, or the run whose costs these are held against.
	Reference *Outcome `json:"-"`
	Crowded   bool     // other runs were live meanwhile
	GPU       string   // the model of the first GPU that it was given
}

// Succeeded reports whether the command ran to its end and exited with 0.
func (o *Outcome) Succeeded() bool {
	return o.Status == 0 && o.Signal == "" && o.Exceeded == "" && o.Unmet == "" && o.Report.Setup == nil
}

// TimedOut reports whether the run was ended at its time limit.
func (o *Outcome) TimedOut() bool { return o.Exceeded == proc.TimeLimit }

// Stopped reports whether the run was ended because it had used up its budget.
func (o *Outcome) Stopped() bool { return o.Exceeded == proc.CostLimit }

// CouldNotStart reports whether a shell said that a program is absent or not executable.
func (o *Outcome) CouldNotStart() bool { return o.Status == 126 || o.Status == 127 }

// Ending says how the process ended, as in "it exited with 1".
func (o *Outcome) Ending() string {
	switch {
	case o.Exceeded != "":
		return "exceeded the " + o.Exceeded + " limit"
	case o.Signal != "":
		return "died of " + o.Signal
	}
	return fmt.Sprintf("exited with %d", o.Status)
}

// NotMade returns the outcome of a run that a problem of the set-up prevented.
func NotMade(problem *Problem) *Outcome { return &Outcome{Report: Report{Setup: problem}} }
