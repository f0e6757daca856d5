package source

import (
	"fmt"
	"strings"
)

// MaxNesting bounds the depth of brackets and regions. Real programs stay below 50.
const MaxNesting = 200

// An Error is a syntax error.
type Error struct {
	Line, Column int
	Message      string
	// TooDeep says that the text may be right, but is nested past MaxNesting.
	TooDeep bool
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Fail abandons a parse at an offset of text. Catch turns it into an error.
func Fail(text string, offset int, format string, args ...any) {
	panic(errorAt(text, offset, fmt.Sprintf(format, args...)))
}

// FailTooDeep abandons a parse that has passed MaxNesting.
func FailTooDeep(text string, offset int) {
	err := errorAt(text, offset, fmt.Sprintf("nested more than %d deep, which is the limit", MaxNesting))
	err.TooDeep = true
	panic(err)
}

func errorAt(text string, offset int, message string) *Error {
	before := text[:min(offset, len(text))]
	return &Error{Line: strings.Count(before, "\n") + 1, Column: len(before) - strings.LastIndexByte(before, '\n'), Message: message}
}

// Catch is deferred by a parser that calls Fail.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}
