package oracle

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"sync"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/reduce"
)

// A RunStore keeps the runs that Observe, Prepare and Probe make, so that a later oracle for
// the same spec and original need not repeat them. It must be safe for concurrent use.
type RunStore interface {
	// Load returns nil for a key that was not saved.
	Load(key string) []byte
	Save(key string, data []byte)
}

// remembered counts the runs of each kind, since those of a flaky bug differ.
type remembered struct {
	sync.Mutex
	counts   map[string]int
	recalled bool
}

type subjectKey struct{}

const ofOriginal = "original"

// remembering returns a context whose runs go to the RunStore. The subject tells their candidates apart.
func remembering(ctx context.Context, subject string) context.Context {
	return context.WithValue(ctx, subjectKey{}, subject)
}

// recallOr returns the saved outcome of a plan, or else makes the run and saves it.
func (o *Oracle) recallOr(ctx context.Context, plan backend.Plan, makeRun runMaker) (*run.Outcome, error) {
	subject, _ := ctx.Value(subjectKey{}).(string)
	if subject == "" || o.opts.Runs == nil {
		return makeRun(ctx, plan)
	}
	kind := fmt.Sprintln(subject, plan.Candidate.Text.Len(), plan.Step, plan.Settings, plan.Compare, plan.Symbolize, len(plan.Reads))
	if plan.Check != nil {
		kind += plan.Check.Name
	}
	if plan.OnBaseline || plan.Plain {
		kind += "reference"
	}
	if out := o.recall(kind); out != nil {
		return out, nil
	}
	out, err := makeRun(ctx, plan)
	if err == nil {
		o.remembered.Lock()
		defer o.remembered.Unlock()
		data, _ := json.Marshal(out) // plain values
		o.opts.Runs.Save(o.remembered.key(kind), data)
		o.remembered.counts[kind]++
	}
	return out, err
}

func (o *Oracle) recall(kind string) (out *run.Outcome) {
	o.remembered.Lock()
	defer o.remembered.Unlock()
	if json.Unmarshal(o.opts.Runs.Load(o.remembered.key(kind)), &out) != nil {
		return nil
	}
	o.remembered.counts[kind]++
	o.remembered.recalled = true
	return out
}

func (r *remembered) key(kind string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, r.counts[kind], " ", kind)))
}

// Recalled reports whether any run came from Options.Runs. The tool may have changed since,
// so after Observe the caller should ask StillShows about the smallest program known to fail.
func (o *Oracle) Recalled() bool {
	o.remembered.Lock()
	defer o.remembered.Unlock()
	return o.remembered.recalled
}

// StillShows makes one run, and reports whether it has the observed failure, on the same device.
func (o *Oracle) StillShows(ctx context.Context, c reduce.Candidate) (bool, error) {
	if o.isSlow() || o.base.Baseline != nil { // one run does not tell
		out, err := o.examine(ctx, o.planFor(c))
		return err == nil && o.shows(out), err
	}
	if err := o.countCall(ctx); err != nil {
		return false, err
	}
	out, err := o.runOnce(ctx, o.planFor(c))
	return err == nil && o.shows(out) && out.Report.Device == o.first.Report.Device, err
}
