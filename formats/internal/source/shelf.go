// Package source holds what the parsers share about raw text.
package source

import (
	"strconv"
	"strings"

	"opreduce/reduce"
)

// HugeLiteral is the length from which a literal is shelved.
const HugeLiteral = 4096

// Mark encloses the number of a shelved literal. Text files hold no NUL.
const Mark = "\x00"

// A Shelf holds huge literals, so that parsers and edits never touch them.
type Shelf []string

// Shelve replaces huge literals by marks. next finds the first literal in what is
// left of the text, and returns a negative start if there is none.
func Shelve(text string, next func(rest string) (start, end int)) (string, Shelf) {
	if strings.Contains(text, Mark) {
		return text, nil
	}
	var out strings.Builder
	var shelf Shelf
	copied := 0
	for pos := 0; pos < len(text); {
		start, end := next(text[pos:])
		if start < 0 {
			break
		}
		start, end = pos+start, pos+end
		if end-start >= HugeLiteral {
			out.WriteString(text[copied:start])
			out.WriteString(Mark + strconv.Itoa(len(shelf)) + Mark)
			shelf, copied = append(shelf, text[start:end]), end
		}
		pos = max(end, pos+1)
	}
	if shelf == nil {
		return text, nil
	}
	out.WriteString(text[copied:])
	return out.String(), shelf
}

// Expand puts the literals back.
func (s Shelf) Expand(text string) reduce.Text {
	if s == nil {
		return reduce.Text{text}
	}
	pieces := strings.Split(text, Mark)
	for i := 1; i < len(pieces); i += 2 {
		n, _ := strconv.Atoi(pieces[i])
		pieces[i] = s[n]
	}
	return pieces
}
