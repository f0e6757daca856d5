package symptom

import (
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// hang is a run that does not end within its time limit.
type hang struct{ bySignature }

func (hang) See(d Definition, out *run.Outcome) (signature.Signature, bool) {
	if !out.TimedOut() {
		return signature.Signature{}, false
	}
	return inPhase(signature.Hang(d.logOf(out)), out), true
}

// HangMargin is how many times its limit a candidate must last. A search would otherwise
// shorten a long run until it ends in time on some days and not on others.
const HangMargin = 1.5

func (hang) Flags(d Definition) []string {
	if d.Timeout == 0 {
		return nil
	}
	return []string{"--timeout", d.Timeout.String()}
}
