package oracle

import (
	"slices"
	"strings"
)

// This file compares what two releases of a compiler do with one program.

// Resembles reports whether the failure that this oracle has observed is the one that an oracle
// on another release has, perhaps in other words.
func (o *Oracle) Resembles(other *Oracle) bool {
	return other.see(other.latest()).Reworded(o.wanted.Signature)
}

// Unsuited reports whether the observed failure says only that the program was written for another release.
func (o *Oracle) Unsuited() bool { return o.seeAny(o.base, o.first).Unsuited() }

// Unfinished says why a first run that showed no bug may not have come as far as one, and
// is "" if it ran to its end. A script's own assertion may be stricter than the tolerances.
func (o *Oracle) Unfinished() string {
	if o.first == nil {
		return ""
	}
	i := slices.IndexFunc(o.first.Report.Uncompared, func(reason string) bool {
		return strings.HasPrefix(reason, "the script stopped") && !failedAssertion.MatchString(reason)
	})
	if i < 0 {
		return ""
	}
	return o.first.Report.Uncompared[i]
}
