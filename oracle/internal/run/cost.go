package run

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"math"
	"os"
	"time"
)

// An Activity is what a run spends its time on.
type Activity string

// The activities that have a cost. Any other, such as an import, is free.
const (
	InCompiler Activity = "compile"
	InProgram  Activity = "run"
	InCall     Activity = "call"    // either of those, in a framework that does not tell them apart
	InScript   Activity = "script"  // outside a script's compiled calls
	InCommand  Activity = "command" // all that a program without a helper does
)

// Activities lists those that have a cost.
var Activities = []Activity{InCompiler, InProgram, InCall, InScript, InCommand}

// Costs are CPU time, and time asleep. The machine's load does not add to them.
type Costs map[Activity]time.Duration

var activityOf = map[Phase]Activity{Compiling: InCompiler, CompilingAsIs: InCompiler, Running: InProgram}

// A ledger books the cost of a live run to the activity that its helper last reported.
type ledger struct {
	budget, spent Costs
	hasHelper     bool
	reportPath    string
	read          int64 // how much of the report
	latest        struct {
		Phase    Phase
		Activity Activity
	}
}

// spend reports whether the run is still within its budget.
func (l *ledger) spend(cost time.Duration) bool {
	activity := InCommand
	if l.hasHelper {
		l.catchUp()
		activity = cmp.Or(l.latest.Activity, activityOf[l.latest.Phase])
	}
	l.spent[activity] += cost
	limit, isLimited := l.budget[activity]
	return !isLimited || l.spent[activity] <= limit
}

func (l *ledger) catchUp() {
	file, err := os.Open(l.reportPath)
	if err != nil {
		return // the helper is still starting
	}
	defer file.Close()
	added, _ := io.ReadAll(io.NewSectionReader(file, l.read, math.MaxInt64-l.read))
	added = added[:bytes.LastIndexByte(added, '\n')+1]
	l.read += int64(len(added))
	for piece := range bytes.Lines(added) {
		_ = json.Unmarshal(piece, &l.latest) // a bad piece changes nothing
	}
}
