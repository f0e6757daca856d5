package oracle

import (
	"context"
	"errors"
	"strings"

	"opreduce/oracle/internal/backend"
	"opreduce/reduce"
)

// A culprit is an optional compiler pass without which a failing program works.

// sharesCulprit reports whether a candidate with a wrong result has the culprit of the
// original. A wrong result has no message, so only that tells it from another miscompile.
//
// Runs of the original are slow, and a search seldom strays to another miscompile. So the
// culprit is first sought in a result, and then only tried on the original.
func (o *Oracle) sharesCulprit(ctx context.Context, c reduce.Candidate) (shared bool, err error) {
	if passes := o.optionalPasses(); !o.culpritSought && o.base.Compare && !o.base.AgainstBaseline && passes != nil && o.rate == 0 {
		if o.culprit, err = o.findCulprit(ctx, c, passes); o.culprit != "" {
			o.calls.Add(1)
			shared, err = o.worksWithout(ctx, o.base, o.culprit)
		}
		if !shared && err == nil {
			o.culprit, err = o.findCulprit(ctx, o.original, passes)
		}
		o.culpritSought = err == nil
	}
	if shared || o.culprit == "" || err != nil {
		return err == nil, err
	}
	return o.worksWithout(ctx, o.planFor(c), o.culprit)
}

func (o *Oracle) optionalPasses() []string {
	if chooser, ok := o.backend.(backend.Chooser); ok && !chooser.HasOptionalPasses(o.first) {
		return nil
	}
	return o.traits().OptionalPasses
}

// sharesCulpritInTime is sharesCulprit, but gives a candidate the benefit of the doubt at the deadline.
func (o *Oracle) sharesCulpritInTime(ctx context.Context, c reduce.Candidate) (shared bool, err error) {
	ctx, cancel := o.untilDeadline(ctx)
	defer cancel()
	if shared, err = o.sharesCulprit(ctx, c); !errors.Is(err, ErrDeadline) {
		return shared, err
	}
	if !o.culpritSought {
		o.culprit = ""
		o.opts.Say("there is no time left to check that the result's miscompile is in the same pass as the input's")
	}
	return true, nil
}

func (o *Oracle) otherCulprit() string { return "disabling " + o.culprit + " cures only the input" }

// findCulprit bisects a list of passes. It returns "" if no one pass is the culprit.
func (o *Oracle) findCulprit(ctx context.Context, c reduce.Candidate, passes []string) (string, error) {
	worksWithout := func(passes []string) (bool, error) {
		o.calls.Add(1)
		return o.worksWithout(ctx, o.planFor(c), strings.Join(passes, ","))
	}
	if len(passes) == 0 {
		return "", nil
	}
	works, err := worksWithout(passes)
	if !works {
		return "", err
	}
	for len(passes) > 1 && err == nil {
		half := len(passes) / 2
		if works, err = worksWithout(passes[:half]); works {
			passes = passes[:half]
		} else {
			passes = passes[half:]
		}
	}
	if !works && err == nil {
		works, err = worksWithout(passes) // it may take two passes together
	}
	if !works {
		return "", err
	}
	return passes[0], nil
}

// worksWithout reports whether a candidate works once the passes are disabled.
func (o *Oracle) worksWithout(ctx context.Context, plan backend.Plan, passes string) (bool, error) {
	plan.DisablePass = passes
	out, err := o.runDespiteOutage(ctx, plan)
	return err == nil && out.Succeeded() && o.see(out).Text == "", err
}
