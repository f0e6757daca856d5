package symptom

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"opreduce/oracle/internal/run"
)

var printedNumber = regexp.MustCompile(`(?i)-?(?:\b\d+\.?\d*(?:e[-+]?\d+)?|\binf(?:inity)?\b)|\bnan\b`)

// PrintedTolerance is that of f32, since a log does not tell types.
const PrintedTolerance = 1e-3

func numbersIn(log string) (numbers []float64) {
	for _, text := range printedNumber.FindAllString(log, -1) {
		number, _ := strconv.ParseFloat(text, 64) // out of range, it is an infinity
		numbers = append(numbers, number)
	}
	return numbers
}

func isNotFinite(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }

// printedMismatch returns the first number of a log that differs from its place in the baseline's, or nil.
// Logs with different counts of numbers do not line up, so nothing is known of them.
func (d Definition) printedMismatch(log, baseline string) *run.Mismatch {
	got, want := numbersIn(log), numbersIn(baseline)
	if len(got) != len(want) {
		return nil
	}
	tolerance := func(given *float64) float64 {
		if given == nil {
			return PrintedTolerance
		}
		return *given
	}
	for i, ours := range got {
		theirs := want[i]
		if ours == theirs || math.IsNaN(ours) && math.IsNaN(theirs) {
			continue
		}
		if isNotFinite(ours) || isNotFinite(theirs) || math.Abs(ours-theirs) > tolerance(d.Atol)+tolerance(d.Rtol)*math.Abs(theirs) {
			return &run.Mismatch{Description: fmt.Sprintf("number %d of the output is %v, and %v on the baseline", i+1, ours, theirs)}
		}
	}
	return nil
}

// printedNotFinite describes the first NaN or infinity of a log that is not in the baseline's, or returns "".
func printedNotFinite(log, baseline string) string {
	got, want := numbersIn(log), numbersIn(baseline)
	isCleanThere := !slices.ContainsFunc(want, isNotFinite)
	for i, ours := range got {
		if isNotFinite(ours) && (isCleanThere || len(got) == len(want) && !isNotFinite(want[i])) {
			return fmt.Sprintf("number %d of the output is %v, and finite on the baseline", i+1, ours)
		}
	}
	return ""
}
