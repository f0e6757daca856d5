// Package printable keeps a tool's escape sequences away from the terminal.
package printable

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var escapeSequence = regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?)`)

func unprintable(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }

// Text returns s without escape sequences and control characters.
func Text(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, unprintable) {
		return s
	}
	return strings.Map(func(r rune) rune {
		if unprintable(r) {
			return -1
		}
		return r
	}, escapeSequence.ReplaceAllString(s, ""))
}
