package symptom

import (
	"opreduce/internal/shell"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// regression is any other symptom that a baseline does not show. It is asked first, and
// only vetoes: the signature stays that of the failure, so a saved log still matches it.
type regression struct{ bySignature }

func (regression) See(d Definition, out *run.Outcome) (signature.Signature, bool) {
	return signature.Signature{}, d.OnBaseline(out) != ""
}

// OnBaseline says how a candidate failed on the baseline. It is empty if it passed, or was not run there.
func (d Definition) OnBaseline(out *run.Outcome) string {
	there := out.Reference
	if d.Baseline == nil || there == nil {
		return ""
	}
	if there.Stopped() {
		return "it is slow"
	}
	// The user's test has not run there, and a slow run would have been stopped.
	d.Baseline, d.Test, d.Slow = nil, "", Slowness{}
	for _, s := range []Sighting{d.See(there), d.Automatic().See(there)} {
		if s.Text != "" {
			return s.String()
		}
	}
	if !there.Succeeded() {
		return "it " + there.Ending()
	}
	return ""
}

func (regression) Flags(d Definition) []string {
	switch len(d.Baseline) {
	case 0:
		return nil
	case 1:
		return []string{"--baseline", d.Baseline[0]}
	}
	return []string{"--baseline", shell.Join(d.Baseline...)}
}
