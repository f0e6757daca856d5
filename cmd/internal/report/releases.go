package report

import (
	"fmt"
	"slices"
	"strings"

	"opreduce/job"
)

// Releases returns what a bisection has found, as plain sentences.
func Releases(r job.Releases) (sentences []string) {
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if r.FirstBad == "" {
		return nil
	}
	switch {
	case r.LastGood != "":
		say("It works in %s %s, and first fails in %s%s.", r.Package, r.LastGood, r.FirstBad, skippedBetween(r, r.LastGood, r.FirstBad))
	case r.Tried[0].Version == r.FirstBad:
		say("It already fails in %s %s, the oldest release that was searched.", r.Package, r.FirstBad)
	default:
		say("It already fails in %s %s. The older releases that were tried cannot run it, or fail in another way.", r.Package, r.FirstBad)
	}
	if r.FirstFixed != "" {
		say("It last fails in %s, and is fixed in %s%s.", r.LastBad, r.FirstFixed, skippedBetween(r, r.LastBad, r.FirstFixed))
	}
	switch {
	case r.NewestVerdict == job.Bad:
		say("It still fails in %s, the newest release that was searched.", r.Newest)
	case r.NewestVerdict == job.Good && r.Newest != r.FirstFixed:
		say("It also works in %s, the newest release that was searched.", r.Newest)
	case r.NewestVerdict == job.Skipped && r.FirstFixed == "":
		say("It still fails in %s. Nothing is known of later releases, since %s was skipped: %s", r.LastBad, r.Newest, r.Tried[len(r.Tried)-1].Detail)
	case r.NewestVerdict == job.Skipped:
		say("The newest release, %s, was skipped: %s", r.Newest, r.Tried[len(r.Tried)-1].Detail)
	}
	return sentences
}

func skippedBetween(r job.Releases, older, newer string) string {
	var versions []string
	for _, release := range r.Tried {
		versions = append(versions, release.Version)
	}
	between := versions[slices.Index(versions, older)+1 : slices.Index(versions, newer)]
	if len(between) == 0 {
		return ""
	}
	return " or in a release between them (skipped: " + strings.Join(between, ", ") + ")"
}

// releasesSection returns the sentences and the verdicts that they rest on. It quotes a failure that is worded otherwise.
func releasesSection(r job.Releases, signature string) string {
	var sentences []string
	for _, sentence := range Releases(r) {
		sentences = append(sentences, Escape(hideHomes(sentence)))
	}
	if sentences == nil {
		return ""
	}
	table := "\n| " + Escape(r.Package) + " | Result |\n|---|---|\n"
	for _, release := range r.Tried {
		result := map[string]string{job.Good: "works", job.Bad: "fails", job.Skipped: "skipped"}[release.Verdict]
		if !strings.HasPrefix(signature, strings.TrimSuffix(release.Detail, "...")) {
			result += ": " + Escape(hideHomes(release.Detail))
		}
		table += "| " + Escape(release.Version) + " | " + result + " |\n"
	}
	return bullets(sentences) + table
}
