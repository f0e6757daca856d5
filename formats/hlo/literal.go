package hlo

import (
	"regexp"
	"strings"
)

// formatLiteral spells an array with the given sizes.
func formatLiteral(sizes []int, at func(index []int) string) string {
	var b strings.Builder
	var write func(index []int)
	write = func(index []int) {
		if len(index) == len(sizes) {
			b.WriteString(at(index))
			return
		}
		next := 0
		writeList(&b, "{", make([]struct{}, sizes[len(index)]), func(struct{}) {
			write(append(index, next))
			next++
		}, "}")
	}
	write(nil)
	return b.String()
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
