// Package text reduces any file, by lines and then by tokens.
package text

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/reduce"
)

type program struct {
	text string
	keep *regexp.Regexp
}

// Load returns the input as a program whose ops are its non-blank lines. It never fails.
func Load(in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	return program{in.Text, in.Keep}, []reduce.Pass{
		{Name: "lines", List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
			return p.(program).offer(func(line string) []string { return []string{line} })
		})},
		{Name: "tokens", List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
			return p.(program).offer(func(line string) []string { return token.FindAllString(line, -1) })
		})},
	}, nil
}

// token covers all of a line. A token takes the space before it along, and the
// end of the line stands alone.
var token = regexp.MustCompile(`[ \t]*(\w+|\S)|\s+`)

func (p program) Candidate() reduce.Candidate { return reduce.Candidate{Text: reduce.Text{p.text}} }

func (p program) Size() reduce.Size {
	size := reduce.Size{Bytes: len(p.text), Rank: []int{len(p.text)}}
	for line := range strings.Lines(p.text) {
		if strings.TrimSpace(line) != "" {
			size.Ops++
		}
	}
	return size
}

// offer lists the removal of each part that split makes of a line.
func (p program) offer(split func(line string) []string) *reduce.Edits {
	var parts []string
	var removable, weights []int
	for line := range strings.Lines(p.text) {
		if p.keep != nil && p.keep.MatchString(line) {
			parts = append(parts, line)
			continue
		}
		for i, part := range split(line) {
			if i == 0 || strings.TrimSpace(part) != "" {
				removable, weights = append(removable, len(parts)), append(weights, len(part))
			}
			parts = append(parts, part)
		}
	}
	return &reduce.Edits{Weights: weights, Apply: func(chosen []int) reduce.Program {
		rest := slices.Clone(parts)
		for _, i := range chosen {
			rest[removable[i]] = ""
		}
		return program{strings.Join(rest, ""), p.keep}
	}}
}
