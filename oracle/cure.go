package oracle

import (
	"context"
	"strings"

	"opreduce/reduce"
)

// settleCure makes the pass that causes a wrong result part of the signature, since a
// mismatch has no message to tell it from another. It reports whether c has that cure.
//
// Runs of the original are slow, and a search seldom strays to another miscompile. So
// this waits for the first result, and looks for the pass there if it can.
func (o *Oracle) settleCure(ctx context.Context, c reduce.Candidate) (shared bool, err error) {
	spec := o.base.Spec
	if !o.cureSettled && spec.Compare && spec.Kind != IREE && !spec.isUserCommand() && o.rate == 0 {
		if o.cure, err = o.cureAmong(ctx, c, optionalPasses); o.cure != "" {
			o.calls.Add(1)
			shared, err = o.curedBy(ctx, o.request(o.original), o.cure)
		}
		if !shared && err == nil {
			o.cure, err = o.cureAmong(ctx, o.original, optionalPasses)
		}
		o.cureSettled = err == nil
	}
	if shared || o.cure == "" || err != nil {
		return err == nil, err
	}
	return o.curedBy(ctx, o.request(c), o.cure)
}

// cureAmong bisects for one pass whose disabling cures a candidate.
func (o *Oracle) cureAmong(ctx context.Context, c reduce.Candidate, passes []string) (string, error) {
	cures := func(passes []string) (bool, error) {
		o.calls.Add(1)
		return o.curedBy(ctx, o.request(c), strings.Join(passes, ","))
	}
	if len(passes) == 0 {
		return "", nil
	}
	known, err := cures(passes)
	if !known {
		return "", err
	}
	for len(passes) > 1 && err == nil {
		half := len(passes) / 2
		if known, err = cures(passes[:half]); known {
			passes = passes[:half]
		} else {
			passes = passes[half:]
		}
	}
	if !known && err == nil {
		known, err = cures(passes) // it may take two
	}
	if !known {
		return "", err
	}
	return passes[0], nil
}

// curedBy reports whether a candidate works once the passes are disabled.
func (o *Oracle) curedBy(ctx context.Context, req request, passes string) (bool, error) {
	req.DisablePass = passes
	obs, err := o.runStep(ctx, req)
	return err == nil && obs.succeeded() && o.signatureOf(obs).Text == "", err
}
