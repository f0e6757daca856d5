package oracle

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"opreduce/internal/tools"
	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/pool"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/scratch"
	"opreduce/oracle/internal/symptom"
	"opreduce/reduce"
)

// An Oracle judges candidates by the failure of one original. Call Observe, then
// Prepare; after that, Judge may be called from many goroutines.
type Oracle struct {
	pool     *pool.Pool
	opts     Options
	backend  backend.Backend
	original reduce.Candidate
	// base is the plan that every run starts from.
	base        backend.Plan
	configured  bool
	calls, busy atomic.Int64

	// first is the run of the original that showed the bug, and wanted is that bug.
	first  *run.Outcome
	wanted symptom.Sighting
	// observed says that Observe has settled them.
	observed bool
	// readsAllFiles says that the bug showed only with a copy of the user's folder.
	readsAllFiles bool
	// empty is the run of an empty file, if one has been made.
	empty *run.Outcome
	// confirmed is the run that confirmed the latest result.
	confirmed *run.Outcome
	// latestHit is how long the latest run took that showed the bug.
	latestHit  atomic.Int64
	latestMiss atomic.Pointer[run.Outcome]

	// rate is the share of runs that show the bug, or 0 while no run has missed.
	rate float64
	// check is what every accepted candidate has passed, or nil.
	check *backend.Check
	// invalid says that the original is malformed, and that this is its error.
	invalid bool
	// culprit is the pass without which a wrong result is right.
	culprit       string
	culpritSought bool

	// behindOwnCheck is the run that found the NaN to which a script's own check objects, or nil.
	behindOwnCheck *run.Outcome
	// assertsOnBaseline has a script whose calls are compared run as it is there.
	assertsOnBaseline bool
	// inputCompiles says that a script's eager run has met a compiled call.
	inputCompiles bool

	pace       pace
	hang       hangLimit
	trust      trust
	remembered remembered
	objections tally

	// accepted is the latest candidate that was judged to show the bug.
	accepted atomic.Pointer[reduce.Candidate]
	// candidateTroubles holds messages that look like an outage, but that candidates were found to cause.
	candidateTroubles sync.Map
	// toolTroubles holds those that the tool gave on an accepted candidate.
	toolTroubles sync.Map
	inOutage     atomic.Bool

	// confirming says that Confirm is at work. lateRuns counts its runs that ended after the deadline.
	confirming bool
	lateRuns   atomic.Int64
}

const (
	firstRunLimit = 10 * time.Minute
	leastRunLimit = 30 * time.Second
)

// New returns an oracle that has run nothing yet.
func New(pool *Pool, spec Spec, original reduce.Candidate, opts Options) *Oracle {
	if opts.Say == nil {
		opts.Say = func(string, ...any) {}
	}
	spec.Device, spec.Python = cmp.Or(spec.Device, "auto"), cmp.Or(spec.Python, tools.DefaultPython())
	o := &Oracle{pool: pool.runner, opts: opts, original: original}
	o.remembered.counts, o.objections.counts = map[string]int{}, map[string]int{}
	o.pace.startUp = map[bool]time.Duration{}
	o.base = backend.Plan{
		Spec: spec.internal().Understood(), Candidate: original, Step: backend.Main, GPUs: o.pool.GPUs(),
		TimeLimit: cmp.Or(spec.Timeout, firstRunLimit), TargetConfig: opts.TargetConfig,
	}
	o.backend = backend.For(o.base.Spec)
	o.base.GPUsPerRun = o.base.GPUsWanted()
	o.base.Reads = o.filesRead(slices.Concat(spec.Args, spec.Require, spec.Baseline))
	o.base.AgainstBaseline = o.base.Compare && o.base.Baseline != nil
	o.base.Symbolize = o.traits().Decides // a test may look for any frame
	o.accepted.Store(&original)
	return o
}

// filesRead guesses which of the user's files a run reads, from the words of their commands.
func (o *Oracle) filesRead(words []string) scratch.Reads {
	reads, spec := scratch.Reads{}, o.base.Spec
	for _, word := range words {
		reads.AddMentioned(word, spec.Dir)
	}
	if spec.Format == "python" {
		script := o.original.Text.String()
		reads.AddQuoted(script, spec.Dir)
		reads.AddQuoted(script, filepath.Dir(spec.File))
	}
	if o.runsUserCode() {
		reads.AddIfSmall(spec.Dir, int64(o.original.Text.Len()))
	}
	return reads
}

// configure completes the base plan, before the first run.
func (o *Oracle) configure(ctx context.Context) error {
	if o.configured {
		return nil
	}
	traits, p := o.traits(), &o.base
	switch {
	case p.Target != "" && !traits.Targets:
		return setupError("--target is for HLO and MLIR under the xla, iree or triton oracle and for JAX and Triton scripts, and cannot change what "+p.Kind+" compiles for",
			"leave it out, or give it the module that the compiler gets (XLA_FLAGS=--xla_dump_to=DIR writes those)")
	case p.Target != "" && p.Compare:
		return setupError("--target runs nothing, so there are no results to compare", "leave it out, and run where the GPU is")
	case p.Device == "vulkan" && !traits.Vulkan:
		return setupError("the "+p.Kind+" oracle cannot run on Vulkan", "--device vulkan is for MLIR under --oracle iree")
	}
	if configurer, ok := o.backend.(backend.Configurer); ok {
		if err := configurer.Configure(ctx, p, backend.Site{Runner: o.pool, Say: o.opts.Say}); err != nil {
			return asSetupError(err)
		}
	}
	if err := o.refuseCombination(); err != nil { // the input may have brought a target
		return err
	}
	if p.Target != "" {
		p.GPUsPerRun = 0
	}
	if forker, ok := o.backend.(backend.Forker); ok {
		// A script may notice that it was forked, so its first run is not, unless inputs are many.
		p.Imports, p.Warm = forker.Imports(*p, o.opts.Batch), !o.opts.Cold && (o.opts.Batch || !traits.RunsScript)
	}
	p.Pinned, p.SharesGPU = o.opts.Batch, o.opts.Batch && p.OnGPU()
	// A run that stands alone may be asked whether a change to the compiler has mended the bug.
	// And kernels that are lent cost nothing to compile.
	p.SharesKernels = p.Format == "python" && !o.opts.Cold && !o.opts.Once && !o.isSlow()
	o.configured = true
	return nil
}

// Spec returns the spec as the oracle understood it, with {} for the candidate. After
// Observe it also holds the flags and the target that a dump's side files gave.
func (o *Oracle) Spec() Spec { return publicSpec(o.base.Spec) }

// Calls returns the number of times that a candidate has been run.
func (o *Oracle) Calls() int { return int(o.calls.Load()) }

// Busy returns the summed time of all runs.
func (o *Oracle) Busy() time.Duration { return time.Duration(o.busy.Load()) }

func (o *Oracle) traits() backend.Traits { return o.backend.Traits(o.base.Spec) }

func (o *Oracle) runsUserCode() bool {
	return o.traits().UsersOwn || o.traits().RunsScript || o.base.Require != nil || o.base.Baseline != nil && o.base.BaselinePython() == ""
}

func (o *Oracle) planFor(c reduce.Candidate) backend.Plan {
	plan := o.base
	plan.Candidate = c
	return plan
}

// definition returns what counts as the bug in a run of the plan.
func (o *Oracle) definition(p backend.Plan) symptom.Definition {
	d := symptom.Definition{
		File: p.Base(), Script: p.Format == "python", Timeout: p.Timeout, MemoryLimit: p.MemoryLimit, Match: o.opts.Match,
		Compare: p.Compare, Rtol: p.Rtol, Atol: p.Atol, ComparesCalls: p.Compare && p.Step != backend.Verify && o.traits().RunsScript,
	}
	d.NaN, d.Slow, d.Baseline = p.NaN, o.slowness(), p.Baseline
	d.ComparesLogs = p.AgainstBaseline && p.BaselinePython() == ""
	if o.traits().Decides {
		d.Test, d.Invert = filepath.Base(p.Args[0]), p.Invert
	}
	return d
}

// see returns the bug that a run shows, as the user has defined bugs.
func (o *Oracle) see(out *run.Outcome) symptom.Sighting { return o.definition(o.base).See(out) }

// seeAny returns whatever failure a run shows, with no regard to the user's pattern or test.
func (o *Oracle) seeAny(p backend.Plan, out *run.Outcome) symptom.Sighting {
	return o.definition(p).Automatic().See(out)
}

// Probe runs a candidate that records values, and returns the files that it wrote.
func (o *Oracle) Probe(ctx context.Context, c reduce.Candidate) (map[string][]byte, error) {
	var out *run.Outcome
	err := o.onTrust(ctx, func() (_ doubt, err error) {
		plan := o.planFor(c)
		if o.traits().Records {
			plan.Step = backend.Record
		}
		if o.isSlow() {
			plan.Budget = run.Costs{run.InProgram: o.first.Costs[o.pace.in], run.InCall: o.first.Costs[o.pace.in]}
			plan.Budget[o.pace.in] = o.first.Costs[o.pace.in]
		}
		switch out, err = o.call(remembering(ctx, c.Key()), plan); {
		case err != nil:
		case o.shows(out):
			o.trust.shortcuts.Store(false)
		case out.TimedOut() || len(out.Files) == 0:
			return o.doubtShortcuts(), nil
		}
		return nil, err
	})
	if err != nil {
		return nil, err
	}
	return out.Files, nil
}
