package symptom

import (
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
)

// NotFinite is the signature of a NaN or an infinity. It is one for both, as an infinity soon makes a NaN.
const NotFinite = "NaN or infinity"

// notFinite is a NaN or an infinity in a result, where the reference has a number.
type notFinite struct{}

func (notFinite) See(d Definition, out *run.Outcome) (signature.Signature, bool) {
	s := signature.Signature{Text: NotFinite, Weak: true}
	if found := out.Report.NotFinite; found != nil {
		s.Excerpt = found.Description
	} else if d.NaN && d.ComparesLogs && out.Reference != nil {
		s.Excerpt = printedNotFinite(out.Stdout, out.Reference.Stdout)
	}
	return s, s.Excerpt != ""
}

// Same refuses a candidate that is given an infinity, or whose reference makes one, unless the input's did too.
func (notFinite) Same(first, later Sighting) bool {
	before, now := first.Outcome.Report.NotFinite, later.Outcome.Report.NotFinite
	return first.Same(later.Signature) && (before == nil || now == nil || now.Clean || !before.Clean)
}

func (notFinite) Flags(d Definition) []string {
	if !d.NaN {
		return nil
	}
	return []string{"--nan"}
}
