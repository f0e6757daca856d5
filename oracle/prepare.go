package oracle

import (
	"context"
	"strings"

	"opreduce/internal/tools"
	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/signature"
)

// Prepare finds the cheapest way to run candidates under which the original still
// fails, and what else must hold of them.
func (o *Oracle) Prepare(ctx context.Context) error {
	if o.base.Spec.Timeout == 0 {
		o.base.Timeout = max(10*o.first.Elapsed, leastRunLimit)
	}
	if o.first.note("device") == "cpu" {
		o.base.Spec.GPUsPerRun = 0
	}
	stage := o.first.note("stage")
	o.base.CompileOnly = stage != "" && stage != "run" && stage != "reference"
	if o.base.Spec.Kind == XLA && o.first.note("jax") != "" {
		o.base.Imports = xlaImports(true)
	}
	for _, prepare := range []func(context.Context) error{o.checkReadsCandidate, o.tune, o.chooseVerifier} {
		if err := prepare(ctx); err != nil {
			return err
		}
	}
	return nil
}

// A shortcut makes runs cheaper, and might hide the bug.
type shortcut struct {
	apply func(*settings)
	lost  string // what the user is told if it does
}

func (o *Oracle) shortcuts() (list []shortcut) {
	spec := o.base.Spec
	if spec.Kind == Python && !o.base.Warm && !o.opts.Cold {
		list = append(list, shortcut{func(s *settings) { s.Warm = true },
			"a forked run differs from a fresh one, so every run starts cold"})
	}
	if o.onGPU() && !o.base.Pinned {
		list = append(list, shortcut{func(s *settings) { s.Pinned = true },
			"the bug needs more GPUs than a run was given, so runs are not pinned (see --gpus-per-run)"})
		list = append(list, shortcut{func(s *settings) { s.Frugal = true },
			"the bug needs the GPU's memory to be taken up front, so runs do not share a GPU"})
	}
	if spec.tool() == string(RunHLOModule) && o.wanted.Text != signature.WrongResult &&
		!strings.Contains(strings.Join(spec.Args, " "), "--reference_platform") {
		list = append(list, shortcut{func(s *settings) { s.Reference = "off" }, "the bug shows only with the reference on"})
	}
	return list
}

// tune tries all shortcuts at once, and then, if need be, one by one.
func (o *Oracle) tune(ctx context.Context) error {
	try := func(list ...shortcut) (bool, error) {
		req := o.request(o.original)
		for _, s := range list {
			s.apply(&req.settings)
		}
		obs, err := o.reproduce(ctx, req)
		if obs != nil {
			o.base.settings = req.settings
		}
		return obs != nil, err
	}
	all := o.shortcuts()
	gpuMemory := o.pool.watchGPUMemory(all != nil && o.onGPU())
	defer func() { o.pool.size(o.base, o.first.PeakMemory, gpuMemory()) }()
	if all == nil {
		return nil
	}
	if ok, err := try(all...); ok || err != nil {
		return err
	}
	if o.rate == 0 && o.first.Exceeded != proc.TimeLimit { // the miss may have been chance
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

// chooseVerifier asks of candidates only what the original can do.
func (o *Oracle) chooseVerifier(ctx context.Context) error {
	spec := o.base.Spec
	switch {
	case spec.Kind == XLA:
		if o.invalid = o.first.note("stage") == "verify"; !o.invalid {
			o.verifier = "XLA's verifier"
		}
		return nil
	case spec.Kind == Python && spec.Compare:
		o.verifier = eagerMode
		return nil
	case spec.Kind != Python && !spec.isXLAFormat():
		return nil
	}
	obs, err := o.verify(ctx, o.request(o.original))
	if opt := tools.MLIROpt(); err == nil && spec.Format == "mlir" && opt != "" && !spec.hasOwnVerifier() &&
		!clean(spec, obs) && !signatureOf(spec, obs).SameText(o.wanted) {
		o.base.VerifyWith = opt // jaxlib lacks most of the upstream dialects
		obs, err = o.verify(ctx, o.request(o.original))
	}
	switch {
	case err != nil:
		return err
	case !clean(spec, obs):
		o.invalid = spec.Kind != Python && (o.wanted.Malformed() || signatureOf(spec, obs).SameText(o.wanted))
	case spec.Kind != Python && obs.note("version") != "":
		o.verifier = "XLA's verifier"
	case spec.Kind != Python:
		o.verifier = "the MLIR verifier"
	case obs.note("eager") != "none":
		o.verifier = eagerMode
	}
	return nil
}

// eagerMode is the verifier of scripts.
const eagerMode = "an eager run"
