package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

func median(results []result, of func(result) float64) float64 {
	var values []float64
	for _, r := range results {
		values = append(values, of(r))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func geometricMean(results []result, of func(result) float64) float64 {
	sum := 0.0
	for _, r := range results {
		sum += math.Log(of(r))
	}
	return math.Exp(sum / float64(len(results)))
}

func where(results []result, want func(result) bool) []result {
	return slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !want(r) })
}

func by(name string) func(result) bool { return func(r result) bool { return r.reducer.name == name } }

func callsToNear(r result) float64 {
	if r.near == nil {
		return math.Inf(1)
	}
	return float64(r.near.calls)
}

func allCalls(r result) float64 { return float64(r.calls) }

func wallTime(r result) float64 { return r.Seconds }

func tokenRatio(r result) float64 { return float64(r.tokens) / float64(r.bestTokens) }

func largest(results []result, of func(result) float64) float64 {
	return of(slices.MaxFunc(results, func(a, b result) int { return cmp.Compare(of(a), of(b)) }))
}

const figuresHeading = "| Cases | Calls to 2x: median | most | Calls: median | Tokens / best: mean | most | Rejected |\n|---|--:|--:|--:|--:|--:|--:|--:|\n"

// figures sums up some runs in the columns of figuresHeading.
func figures(results []result) string {
	return fmt.Sprintf("| %d | %g | %g | %g | %.2f | %.2f | %d |\n", len(results), median(results, callsToNear), largest(results, callsToNear),
		median(results, allCalls), geometricMean(results, tokenRatio), largest(results, tokenRatio),
		len(where(results, func(r result) bool { return r.Rejected })))
}

func tables(results []result) string {
	var out strings.Builder
	const heading = "| Case | Reducer | Calls | Seconds | Ops | Tokens (best) | Calls to 2x | Seconds to 2x |\n|---|---|--:|--:|--:|--:|--:|--:|\n"
	hasPeers := func(r result) bool {
		return slices.ContainsFunc(results, func(other result) bool { return other.reducer.peer && other.Name == r.Name })
	}
	out.WriteString("### Against other reducers\n\n" + heading)
	for _, r := range where(results, func(r result) bool { return hasPeers(r) && r.reducer.without == "" }) {
		out.WriteString(r.row())
	}
	out.WriteString("\n### The other cases\n\n" + heading)
	for _, r := range where(results, func(r result) bool { return !hasPeers(r) && r.reducer.without == "" }) {
		out.WriteString(r.row())
	}
	out.WriteString(summary(results))
	out.WriteString(drawnTable(where(results, func(r result) bool { return isDrawn(r.benchCase) && r.reducer.name == asUser })))
	out.WriteString(race(results))
	out.WriteString(ablations(results))
	return out.String()
}

func (r result) row() string {
	seconds, near := fmt.Sprintf("%.1f", r.Seconds), "never | never"
	if r.Capped {
		seconds, near = "capped", "capped | capped"
	}
	if r.near != nil {
		near = fmt.Sprintf("%d | %.1f", r.near.calls, r.near.seconds)
		if r.near.calls == 0 { // the reducer does not tell
			near = fmt.Sprintf(" | %.1f", r.near.seconds)
		}
	}
	return fmt.Sprintf("| %s | %s | %d | %s | %d | %d (%d) | %s |\n", r.Name, r.reducer.name, r.calls, seconds, r.ops, r.tokens, r.bestTokens, near)
}

func summary(results []result) string {
	table := "\n### Summary\n\n| Reducer " + figuresHeading
	for _, name := range []string{asUser, behindCheck} {
		if ours := where(results, by(name)); len(ours) > 0 {
			table += "| " + name + " " + figures(ours)
		}
	}
	if ours := where(results, by(asUser)); len(ours) > 0 {
		table += fmt.Sprintf("\nIn the median, all candidates together are %.1f times the size of the input, and %.1f%% of the time is opreduce's own.\n",
			median(ours, func(r result) float64 { return r.load }), 100*median(ours, func(r result) float64 { return r.own }))
	}
	return table
}

// race says how many times sooner than each peer opreduce gets to twice the best size, behind the
// same script. A peer that was stopped short of that gives a lower bound.
func race(results []result) string {
	table := "\n### Sooner to 2x, behind the same script\n\n| Case | Peer | Times sooner |\n|---|---|--:|\n"
	for _, ours := range where(results, func(r result) bool { return r.reducer.name == behindCheck && r.near != nil }) {
		for _, peer := range where(results, func(r result) bool { return r.Name == ours.Name && r.reducer.peer && r.reducer.compiler == "" }) {
			sooner := "it ends above 2x"
			if peer.near != nil {
				sooner = fmt.Sprintf("%.0f", peer.near.seconds/ours.near.seconds)
			} else if peer.Capped {
				sooner = fmt.Sprintf("over %.0f", math.Floor(peer.Seconds/ours.near.seconds))
			}
			table += fmt.Sprintf("| %s | %s | %s |\n", ours.Name, peer.reducer.name, sooner)
		}
	}
	return table
}

// ablations compares each feature's absence with the full product, on the cases that both ran.
func ablations(results []result) string {
	var out strings.Builder
	out.WriteString("\n### Features turned off\n\n| Without | Cases | Calls to 2x | Calls | Seconds | Tokens | Worst case, in seconds |\n|---|--:|--:|--:|--:|--:|---|\n")
	full := map[string]result{}
	for _, r := range where(results, by(asUser)) {
		full[r.Name] = r
	}
	for _, variant := range reducers {
		off := where(results, func(r result) bool { return r.reducer.name == variant.name && full[r.Name].calls > 0 })
		if variant.without == "" || len(off) == 0 {
			continue
		}
		ratio := func(of func(result) float64) float64 {
			return geometricMean(off, func(r result) float64 { return min(of(r), 1e4) / min(of(full[r.Name]), 1e4) })
		}
		slowdown := func(r result) float64 { return r.Seconds / full[r.Name].Seconds }
		worst := slices.MaxFunc(off, func(a, b result) int { return int(1000 * (slowdown(a) - slowdown(b))) })
		fmt.Fprintf(&out, "| %s | %d | %.2fx | %.2fx | %.2fx | %.2fx | %.1fx (%s) |\n", variant.without, len(off),
			ratio(func(r result) float64 { return min(callsToNear(r), allCalls(r)) }), ratio(allCalls), ratio(wallTime),
			ratio(func(r result) float64 { return float64(r.tokens) }), slowdown(worst), worst.Name)
	}
	return out.String()
}
