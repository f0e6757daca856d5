package shapes

import (
	"regexp"
	"slices"
	"strings"
)

// Opcodes are alike across formats and dialects, so their names tell the relation.
var (
	reshapes = regexp.MustCompile(`reshape|^bitcast$|collapse|expand|\bview|shape_cast|flatten|squeeze`)
	concats  = regexp.MustCompile(`concat|\bcat$`)
	updates  = regexp.MustCompile(`update.slice|insert_slice`)
	slicers  = regexp.MustCompile(`slice|subview`)
	windows  = regexp.MustCompile(`pad|conv(\d|_|olution|$)|pool|window`)
	mixers   = regexp.MustCompile(`dot|mm$|matmul|transpose|permute|generic|gather|scatter|contract|einsum|broadcast|solve|cholesky`)
)

// Guess relates an op's axes from its name and sizes alone. A wrong guess costs one
// rejected candidate.
func (m *Model) Guess(code string, operands, results []Tensor) {
	all := slices.Concat(operands, results)
	if len(operands) > 0 && len(results) > 0 {
		in, out := operands[0], results[0]
		switch {
		case reshapes.MatchString(code) && m.reshape(in, out):
			return
		case len(in) != len(out):
		case concats.MatchString(code):
			m.concat(operands, out)
			return
		case updates.MatchString(code):
			for _, t := range operands {
				m.part(t, out)
			}
			return
		case slicers.MatchString(code):
			m.part(out, in)
			return
		case windows.MatchString(code):
			m.window(code, in, out, all)
			return
		}
	}
	all = slices.DeleteFunc(all, func(t Tensor) bool { return len(t) == 0 })
	if mixers.MatchString(code) || slices.ContainsFunc(all, func(t Tensor) bool { return len(t) != len(all[0]) }) {
		m.TieEqual(all...)
		return
	}
	for i, t := range all {
		for _, earlier := range all[max(i-8, 0):i] {
			m.Align(t, earlier)
		}
	}
}

// Within keeps each axis of part no longer than that of whole, and ties those that are equal.
func (m *Model) Within(part, whole Tensor) { m.Guess("slice", []Tensor{whole}, []Tensor{part}) }

// Reshape keeps the number of elements of two tensors equal.
func (m *Model) Reshape(in, out Tensor) { m.Guess("reshape", []Tensor{in}, []Tensor{out}) }

// reshape pairs off runs of axes that hold the same number of elements.
func (m *Model) reshape(in, out Tensor) bool {
	if total := product(in, m.sizes); total <= 0 || total != product(out, m.sizes) {
		return false
	}
	single := func(axis int) bool { return m.sizes[axis] == 1 }
	in, out = slices.DeleteFunc(slices.Clone(in), single), slices.DeleteFunc(slices.Clone(out), single)
	for i, j := 1, 1; i <= len(in) && j <= len(out); {
		switch a, b := product(in[:i], m.sizes), product(out[:j], m.sizes); {
		case a < b:
			i++
		case a > b:
			j++
		default:
			if i == 1 && j == 1 {
				m.tie(in[0], out[0])
			} else {
				m.relations = append(m.relations, sameProduct{in[:i], out[:j]})
			}
			in, out, i, j = in[i:], out[j:], 1, 1
		}
	}
	return true
}

func (m *Model) concat(parts []Tensor, out Tensor) {
	for i, axis := range out {
		var terms Tensor
		for _, part := range parts {
			if len(part) == len(out) && m.sizes[part[i]] >= 0 && m.sizes[part[i]] < m.sizes[axis] {
				terms = append(terms, part[i])
			}
		}
		if terms != nil {
			m.Sum(axis, terms, slices.Repeat([]int{1}, len(terms)))
		}
	}
	for _, part := range parts {
		m.Align(part, out)
	}
}

func (m *Model) part(part, whole Tensor) {
	if len(part) != len(whole) {
		return
	}
	m.Align(part, whole)
	for i := range part {
		if m.sizes[part[i]] > 0 && m.sizes[part[i]] < m.sizes[whole[i]] {
			m.relations = append(m.relations, atMost{part[i], whole[i]})
		}
	}
}

// window relates a padded or windowed axis to its source. Axes that another
// operand also has are features, not space.
func (m *Model) window(code string, in, out Tensor, all []Tensor) {
	m.Align(in, out)
	others := slices.Concat(all[1 : len(all)-1]...)
	isPad := strings.Contains(code, "pad")
	for i := range in {
		for _, axis := range []int{in[i], out[i]} {
			if j := slices.IndexFunc(others, func(o int) bool { return m.sizes[o] == m.sizes[axis] }); j >= 0 && !isPad {
				m.tie(axis, others[j])
			}
		}
		from, to := m.sizes[in[i]], m.sizes[out[i]]
		feature := !isPad && slices.ContainsFunc(others, func(o int) bool { return m.sizes[o] == to })
		if from != to && from > 0 && to > 0 && !feature {
			stride := max((from+to/2)/to, 1)
			m.relations = append(m.relations, linear{in[i], out[i], stride, from - to*stride})
		}
	}
}
