package hlo

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/source"
)

func braced(items []string) string { return "{" + strings.Join(items, ", ") + "}" }

// uniformLiteral spells an array whose elements are all the same.
func uniformLiteral(sizes []int, value string) string {
	for _, size := range slices.Backward(sizes) {
		value = braced(slices.Repeat([]string{value}, size))
	}
	return value
}

// scalars matches comments too, so that the numbers in them are not taken for values.
var scalars = regexp.MustCompile(`/\*.*?\*/|\([^)]*\)|[\w.+-]+(\([^)]*\))?`)

// values returns the elements of a constant array in row-major order, or nil if
// the text does not spell them all out.
func (r *reduction) values(constant *instruction) []string {
	const tooLong = 1 << 20
	literal := r.shelf.Expand(constant.literal)
	if !constant.shape.isArray() || literal.Len() > tooLong {
		return nil
	}
	var values []string
	for _, value := range scalars.FindAllString(literal.String(), -1) {
		if !strings.HasPrefix(value, "/*") && value != "..." {
			values = append(values, value)
		}
	}
	if len(values) != elementCount(constant.shape.dims) {
		return nil
	}
	return values
}

// nextLiteral finds the first constant's value or attribute's string, for source.Shelve.
func nextLiteral(text string) (start, end int) {
	for i := range len(text) {
		switch {
		case text[i] == '"' && i > 0 && (text[i-1] == '=' || text[i-1] == ':'):
			end := source.StringEnd(text, i)
			if end < 0 {
				return -1, -1
			}
			if strings.Contains(text[i:end], "\n") { // the quote was in a comment
				return end, end
			}
			return i + 1, end - 1
		case text[i] == '(' && strings.HasSuffix(text[:i], "constant"):
			return literalAt(text, i+1)
		}
	}
	return -1, -1
}

// literalAt finds the parenthesis that closes a constant whose value begins at start.
func literalAt(text string, start int) (int, int) {
	depth := 0
	for i := start; i < len(text); i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return start, i
			}
		case '"', '%': // the word was in a string or a comment
			return i, i
		}
	}
	return -1, -1
}
