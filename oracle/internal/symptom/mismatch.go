package symptom

import (
	"fmt"

	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// mismatch is a result that differs from the reference's.
type mismatch struct{}

func (mismatch) See(d Definition, out *run.Outcome) (signature.Signature, bool) {
	if wrong := d.mismatchIn(out); wrong != nil {
		return signature.Signature{Text: signature.WrongResult, Weak: true, Excerpt: wrong.Description}, true
	}
	return signature.Signature{}, d.ComparesCalls && out.Succeeded()
}

func (d Definition) mismatchIn(out *run.Outcome) *run.Mismatch {
	if d.ComparesLogs && !d.NaN && out.Reference != nil && out.Succeeded() {
		return d.printedMismatch(out.Stdout, out.Reference.Stdout)
	}
	return out.Report.Mismatch
}

// clearExcess is an error, in multiples of the tolerance, that rounding cannot explain.
const clearExcess = 10

// Same wants the error to stay well clear of rounding, and a script that noticed it to go on doing so.
func (mismatch) Same(first, later Sighting) bool {
	before, now := first.Outcome.Report, later.Outcome.Report
	return first.Same(later.Signature) && excess(now) >= min(excess(before)/2, clearExcess) && (now.Asserted || !before.Asserted)
}

func excess(r run.Report) float64 {
	if r.Mismatch == nil {
		return 0
	}
	return r.Mismatch.Excess
}

func (mismatch) Flags(d Definition) (flags []string) {
	if d.Compare && !d.NaN {
		flags = append(flags, "--compare")
	}
	if d.Rtol != nil {
		flags = append(flags, "--rtol", fmt.Sprint(*d.Rtol))
	}
	if d.Atol != nil {
		flags = append(flags, "--atol", fmt.Sprint(*d.Atol))
	}
	return flags
}
