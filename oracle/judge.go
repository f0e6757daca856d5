package oracle

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"opreduce/oracle/internal/proc"
	"opreduce/reduce"
)

// Judge is the reduce.Oracle.
func (o *Oracle) Judge(ctx context.Context, c reduce.Candidate) (reduce.Verdict, error) {
	switch objection, err := o.objection(ctx, c); {
	case err != nil:
		return reduce.Unknown, err
	case objection != "":
		return reduce.No, nil
	}
	return reduce.Yes, nil
}

// Objection says why a candidate could not be the result, and is empty if it could.
// It must not be called during a search.
func (o *Oracle) Objection(ctx context.Context, c reduce.Candidate) (string, error) {
	if objection, err := o.objection(ctx, c); objection != "" || err != nil {
		return objection, err
	}
	if shared, err := o.settleCure(ctx, c); !shared {
		return o.notCured(), err
	}
	return "", nil
}

func (o *Oracle) notCured() string { return "disabling " + o.cure + " cures only the input" }

func (o *Oracle) objection(ctx context.Context, c reduce.Candidate) (string, error) {
	req := o.request(c)
	if obs, err := o.reproduce(ctx, req); err != nil {
		return "", err
	} else if obs == nil {
		return o.wanted.Difference(o.signatureOf(o.latestMiss.Load())), nil
	}
	if o.verifier != "" {
		if ok, err := o.valid(ctx, req); !ok {
			return "it prints the same error, but does not pass " + o.verifier, err
		}
	}
	if o.cure != "" {
		if ok, err := o.curedBy(ctx, req, o.cure); !ok {
			return o.notCured(), err
		}
	}
	return "", nil
}

// attempt makes one run, and returns it if it shows the bug.
func (o *Oracle) attempt(ctx context.Context, req request) (*observation, error) {
	obs, err := o.run(ctx, req)
	if err != nil {
		return nil, err
	}
	if o.shows(obs) {
		o.latestHit.Store(int64(obs.Elapsed))
		return obs, nil
	}
	o.latestMiss.Store(obs)
	return nil, o.reportOther(ctx, req, obs)
}

func (o *Oracle) shows(obs *observation) bool {
	if obs.Unmet != "" || !o.wanted.Same(o.signatureOf(obs)) {
		return false
	}
	// A mismatch must stay well clear of rounding noise, and a script that asserts must go on doing so.
	before, _ := strconv.ParseFloat(o.first.note("excess"), 64)
	now, _ := strconv.ParseFloat(obs.note("excess"), 64)
	return now >= min(before/2, 10) && (o.first.note("asserted") == "" || obs.note("asserted") != "")
}

// run counts as a call.
func (o *Oracle) run(ctx context.Context, req request) (*observation, error) {
	o.calls.Add(1)
	return o.runStep(ctx, req)
}

// runStep repeats a run alone if its neighbours may have starved it.
func (o *Oracle) runStep(ctx context.Context, req request) (*observation, error) {
	obs, err := o.runOnce(ctx, req)
	if err == nil && obs.note("environment") != "" {
		req = withScriptEnv(req, obs.note("environment"))
		if obs, err = o.runOnce(ctx, req); err == nil && obs.note("environment") != "" {
			req.Warm = false
			obs, err = o.runOnce(ctx, req)
		}
	}
	if err != nil || !obs.Crowded || !starved(req.Spec, obs) {
		return obs, err
	}
	req.Alone = true
	if obs, err = o.runOnce(ctx, req); err == nil && !starved(req.Spec, obs) {
		o.pool.ease()
	}
	return obs, err
}

func (o *Oracle) runOnce(ctx context.Context, req request) (*observation, error) {
	if !req.Warm {
		req.Timeout += o.startUp
	}
	obs, err := o.pool.run(ctx, req)
	if err == nil {
		o.busy.Add(int64(obs.Elapsed))
	}
	return obs, err
}

func starved(spec Spec, obs *observation) bool {
	return obs.Exceeded == proc.TimeLimit || obs.Exceeded == "" && signatureOf(spec, obs).Starved()
}

// withScriptEnv asks for a parent that had the script's settings when it imported.
func withScriptEnv(req request, changes string) request {
	var env map[string]string
	if json.Unmarshal([]byte(changes), &env) != nil {
		req.Warm = false
	}
	req.WarmEnv = nil
	for _, name := range slices.Sorted(maps.Keys(env)) {
		req.WarmEnv = append(req.WarmEnv, name+"="+env[name])
	}
	return req
}

func (o *Oracle) verify(ctx context.Context, req request) (*observation, error) {
	req.Step, req.Spec.Compare = stepVerify, false
	return o.runStep(ctx, req)
}

// valid reports whether a candidate passes the verifier. The xla runner has seen to that already.
func (o *Oracle) valid(ctx context.Context, req request) (bool, error) {
	if req.Spec.Kind == XLA || req.Spec.Kind == Python && req.Spec.Compare {
		return true, nil
	}
	obs, err := o.verify(ctx, req)
	return err == nil && clean(req.Spec, obs), err
}

func clean(spec Spec, obs *observation) bool {
	spec.Compare = false
	return obs.succeeded() && signatureOf(spec, obs).Text == ""
}

// reportOther passes on a different failure, unless the candidate was merely invalid.
func (o *Oracle) reportOther(ctx context.Context, req request, obs *observation) error {
	if o.opts.Other == nil || req.Candidate.Command != nil || req.Candidate.Text.Len() == 0 || req.Spec.Kind == Test {
		return nil
	}
	s := signatureOf(req.Spec, obs)
	if s.Text == "" || s.SameText(o.wanted) || s.Advice() != "" || s.Malformed() || s.Starved() ||
		obs.Exceeded != "" || obs.Unmet != "" || obs.note("harness") != "" || obs.note("stage") == "verify" {
		return nil
	}
	worthKeeping, err := s.Signal != "", error(nil)
	if o.verifier != "" {
		worthKeeping, err = o.valid(ctx, req)
	}
	if worthKeeping {
		o.opts.Other(s.String(), req.Candidate)
	}
	return err
}
