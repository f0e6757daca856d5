package oracle

import (
	"context"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/pool"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// Prepare finds the cheapest way to run candidates under which the original still
// fails, and what else must hold of them. For a script, it puts off the runs that this
// takes until a verdict depends on them.
func (o *Oracle) Prepare(ctx context.Context) error {
	reported := o.first.Report
	if o.base.Timeout == 0 {
		o.base.TimeLimit = max(10*o.first.Elapsed, leastRunLimit)
	}
	if reported.Device == "cpu" {
		o.base.GPUsPerRun = 0
	}
	o.base.RanOnGPU = reported.Device != "cpu" && o.base.OnGPU()
	o.base.CompileOnly = reported.Phase.BeforeRunning()
	if o.isSlow() {
		o.base.CompileOnly = o.pace.in == run.InCompiler
	}
	shortcuts, check := o.takeShortcuts, o.chooseCheck
	if o.traits().RunsScript {
		check = o.trustCheck
		if !o.base.OnGPU() { // there, the trial also tells how many runs fit
			shortcuts = o.trustShortcuts
		}
	}
	ctx = remembering(ctx, ofOriginal)
	for _, prepare := range []func(context.Context) error{o.checkReadsCandidate, shortcuts, check} {
		if err := prepare(ctx); err != nil {
			return err
		}
	}
	return nil
}

// A shortcut makes runs cheaper, and might hide the bug.
type shortcut struct {
	apply func(*backend.Settings)
	lost  string // what the user is told if it does
}

func (o *Oracle) shortcuts() (list []shortcut) {
	if _, forks := o.backend.(backend.Forker); forks && !o.base.Warm && !o.opts.Cold {
		list = append(list, shortcut{func(s *backend.Settings) { s.Warm, s.AllImports = true, false },
			"a forked run differs from a fresh one, so every run starts cold"})
		if o.base.Libraries != nil {
			list = append(list, shortcut{func(s *backend.Settings) { s.AllImports = true },
				"the bug goes away if all the script's libraries are imported ahead, so only its frameworks are"})
		}
	}
	if o.base.OnGPU() && !o.base.Pinned {
		list = append(list, shortcut{func(s *backend.Settings) { s.Pinned = true },
			"the bug needs more GPUs than a run was given, so runs are not pinned (see --gpus-per-run)"})
		list = append(list, shortcut{func(s *backend.Settings) { s.SharesGPU = true },
			"the bug needs the GPU's memory to be taken up front, so runs do not share a GPU"})
	}
	if o.traits().Reference == backend.ReferenceOn && o.wanted.Text != signature.WrongResult {
		list = append(list, shortcut{func(s *backend.Settings) { s.Reference = backend.ReferenceOff },
			"the bug shows only with the reference on"})
	}
	return list
}

// takeShortcuts tries all shortcuts at once, and then, if need be, one by one. It sizes
// the pool by what those runs needed.
func (o *Oracle) takeShortcuts(ctx context.Context) error {
	try := func(list ...shortcut) (bool, error) {
		plan := o.base
		for _, s := range list {
			s.apply(&plan.Settings)
		}
		hit, err := o.reproduce(ctx, plan)
		if hit != nil {
			o.base.Settings = plan.Settings
		}
		return hit != nil, err
	}
	all := o.shortcuts()
	if o.base.OnGPU() {
		ctx = remembering(ctx, "") // only a real run takes memory
	}
	gpuMemory := o.pool.WatchGPUMemory(all != nil && o.base.OnGPU())
	defer func() { o.sizePool(gpuMemory()) }()
	if all == nil {
		return nil
	}
	if ok, err := try(all...); ok || err != nil {
		return err
	}
	if o.rate == 0 && !o.first.TimedOut() { // the miss may have been chance
		if err := o.suspectFlaky(ctx); err != nil {
			return err
		}
	}
	for _, s := range all {
		ok, err := try(s)
		if err != nil {
			return err
		}
		if !ok {
			o.opts.Say("%s", s.lost)
		}
	}
	return nil
}

// sizePool is told the GPU memory that a run takes, which is negative if unknown.
func (o *Oracle) sizePool(gpuMiB int) {
	o.pool.Size(pool.Needs{
		Memory: o.first.PeakMemory, GPUs: o.base.GPUsPerRun, Pinned: o.base.Pinned, SharesGPU: o.base.SharesGPU, GPUMiB: gpuMiB,
	})
}
