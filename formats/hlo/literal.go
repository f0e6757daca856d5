package hlo

import (
	"regexp"
	"slices"
	"strings"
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
	if len(values) != count(constant.shape.dims) {
		return nil
	}
	return values
}
