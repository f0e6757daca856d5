package bisect

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	plainVersion   = regexp.MustCompile(`^\d{1,9}(?:\.\d{1,9})*$`)
	leadingNumbers = regexp.MustCompile(`^\d+(?:\.\d+)*`)
)

// compareVersions orders versions by their leading numbers, of which there may be any number.
func compareVersions(a, b string) int { return slices.Compare(numbersOf(a), numbersOf(b)) }

func numbersOf(version string) (numbers []int) {
	for part := range strings.SplitSeq(leadingNumbers.FindString(version), ".") {
		n, _ := strconv.Atoi(part) // a version without numbers comes first
		numbers = append(numbers, n)
	}
	for len(numbers) > 0 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	return numbers
}

// public drops the label of a build, as in 2.9.0+cpu.
func public(version string) string {
	version, _, _ = strings.Cut(version, "+")
	return version
}
