package oracle

import (
	"context"
	"strings"
	"time"

	"opreduce/oracle/internal/proc"
	"opreduce/reduce"
)

// allowForStartUp gives fresh processes more time if their imports alone come near the
// user's limit, since any program would then seem to hang. It is told the first run,
// and reports whether that is to be made again.
func (o *Oracle) allowForStartUp(ctx context.Context, first *observation) (again bool, err error) {
	spec := o.base.Spec
	if first.Exceeded != proc.TimeLimit || spec.Timeout == 0 || o.first != nil || spec.isUserCommand() || len(o.base.Imports) == 0 {
		return false, nil
	}
	req := o.request(reduce.Candidate{Text: reduce.Text{"import " + strings.Join(o.base.Imports, ", ")}, Command: []string{}})
	req.Spec.Kind, req.Spec.Name, req.Spec.Require, req.Spec.Compare = Python, "imports.py", nil, false
	req.Warm, req.Timeout = false, firstRunLimit
	obs, err := o.run(ctx, req)
	if err != nil || spec.Timeout > 3*obs.Elapsed {
		return false, err
	}
	o.startUp = 2 * obs.Elapsed
	o.opts.Say("imports take %s, so a fresh process gets twice that on top of --timeout", obs.Elapsed.Round(100*time.Millisecond))
	return !o.base.Warm, nil
}
