package oracle

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"opreduce/internal/tools"
	"opreduce/oracle/internal/scratch"
	"opreduce/oracle/internal/signature"
	"opreduce/reduce"
)

// An Oracle judges candidates by the failure of one original. Call Observe, then
// Prepare; after that, Judge may be called from many goroutines.
type Oracle struct {
	pool     *Pool
	opts     Options
	original reduce.Candidate
	// base is what every run starts from.
	base        request
	calls, busy atomic.Int64
	// latestHit is how long the latest run took that showed the bug.
	latestHit  atomic.Int64
	latestMiss atomic.Pointer[observation]

	first *observation
	// empty is the run of an empty file, if it was made beside the first.
	empty  *observation
	wanted signature.Signature
	// startUp is added to the time limit of a fresh process.
	startUp time.Duration
	// rate is the share of runs that show the bug, or 0 while no run has missed.
	rate float64
	// verifier names what checks the validity of candidates, if anything does.
	verifier string
	invalid  bool
	// cure is the pass without which a wrong result is right.
	cure        string
	cureSettled bool
	// last is the run that confirmed the result.
	last *observation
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
	named := slices.Concat(spec.Args, spec.Require)
	spec = spec.withPlaceholders().asPython()
	o := &Oracle{pool: pool, opts: opts, original: original}
	o.base = request{Spec: spec, Step: stepMain, Reads: scratch.Reads{}, Timeout: cmp.Or(spec.Timeout, firstRunLimit)}
	o.base.Spec.GPUsPerRun = o.gpusPerRun()
	for _, text := range named {
		o.base.Reads.AddMentioned(text, spec.Dir)
	}
	if spec.Format == "python" {
		script := original.Text.String()
		o.base.Imports = heavyImports(script)
		o.base.Reads.AddQuoted(script, spec.Dir)
		o.base.Reads.AddQuoted(script, filepath.Dir(spec.File))
	}
	if o.runsUserCode() {
		o.base.Reads.AddIfSmall(spec.Dir, int64(original.Text.Len()))
	}
	if spec.Kind == XLA {
		o.base.Imports = xlaImports(opts.Batch || spec.Compare || spec.Timeout > 0 || spec.Format == "mlir" || o.onGPU())
	}
	o.base.Warm = !opts.Cold && (spec.Kind == XLA || opts.Batch && spec.Kind == Python)
	o.base.Symbolize = spec.Kind == Test // it may look for any frame
	o.base.Pinned, o.base.Frugal = opts.Batch, opts.Batch && o.onGPU()
	return o
}

// Spec returns the spec as the oracle understood it, with {} for the candidate.
func (o *Oracle) Spec() Spec { return o.base.Spec }

// Calls returns the number of times that a candidate has been run.
func (o *Oracle) Calls() int { return int(o.calls.Load()) }

// Busy returns the summed time of all runs.
func (o *Oracle) Busy() time.Duration { return time.Duration(o.busy.Load()) }

func (o *Oracle) runsUserCode() bool {
	spec := o.base.Spec
	return spec.isUserCommand() || spec.Kind == Python || spec.Require != nil
}

// tool returns the base name of the user's program, if there is one.
func (s Spec) tool() string {
	if s.Kind != Command {
		return ""
	}
	return filepath.Base(s.Args[tools.Position(s.Args)])
}

var deviceCount = regexp.MustCompile(`\b(?:num_partitions|replica_count|num_replicas)\s*=\s*(\d+)`)

// devices returns how many devices a module's header asks for.
func devices(c reduce.Candidate) int {
	n := 1
	if len(c.Text) > 0 {
		for _, m := range deviceCount.FindAllStringSubmatch(c.Text[0][:min(len(c.Text[0]), 1<<18)], 2) {
			count, _ := strconv.Atoi(m[1])
			n *= max(count, 1)
		}
	}
	return n
}

func (o *Oracle) gpusPerRun() int {
	spec := o.base.Spec
	if tool := spec.tool(); spec.Device == "cpu" || tools.IsOpt(tool) || tool == "iree-compile" {
		return 0
	}
	if spec.isXLAFormat() {
		return cmp.Or(spec.GPUsPerRun, devices(o.original))
	}
	return cmp.Or(spec.GPUsPerRun, 1)
}

// onGPU reports whether runs may use a GPU. What workers have is known only after a run.
func (o *Oracle) onGPU() bool {
	return o.base.Spec.GPUsPerRun > 0 && (o.pool.gpus.Devices != nil || o.first != nil && o.first.GPU != "")
}

func (o *Oracle) request(c reduce.Candidate) request {
	req := o.base
	req.Candidate = c
	return req
}

// Probe runs a candidate that records values, and returns the files that it wrote.
func (o *Oracle) Probe(ctx context.Context, c reduce.Candidate) (map[string][]byte, error) {
	req := o.request(c)
	if kind := req.Spec.Kind; kind == XLA || kind == IREE || kind == Python {
		req.Step = stepRecord
	}
	obs, err := o.run(ctx, req)
	if err != nil {
		return nil, err
	}
	return obs.Files, nil
}
