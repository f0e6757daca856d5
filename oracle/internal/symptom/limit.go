package symptom

import (
	"fmt"

	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// overLimit is a run that takes more memory or disk than it may.
type overLimit struct{ bySignature }

func (overLimit) See(_ Definition, out *run.Outcome) (signature.Signature, bool) {
	s := signature.Signature{Text: out.Exceeded + " limit exceeded", Weak: true, Details: map[string]string{}}
	return inPhase(s, out), out.Exceeded != "" && !out.Stopped()
}

func (overLimit) Flags(d Definition) []string {
	if d.MemoryLimit == 0 {
		return nil
	}
	return []string{"--memory-limit", fmt.Sprint(d.MemoryLimit)}
}
