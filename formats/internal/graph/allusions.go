package graph

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/reduce"
)

var nameParts = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]`)

// spelled gives one spelling to dynamic-slice, dynamic_slice and DynamicSlice. The spaces
// around it let it be searched for as whole words.
func spelled(text string) string {
	return " " + strings.ToLower(strings.Join(nameParts.FindAllString(text, -1), " ")) + " "
}

var (
	dimensions = regexp.MustCompile(`\b\d+(?:(?:x|, ?)(?:<=)?\d+)+`)
	layouts    = regexp.MustCompile(`\{[\d,]*\}`)
	number     = regexp.MustCompile(`\d+`)
)

// shapesIn returns the shapes of two or more dimensions in a type or a message, in one spelling.
func shapesIn(text string) (shapes []string) {
	for _, shape := range dimensions.FindAllString(text, -1) {
		shapes = append(shapes, strings.Join(number.FindAllString(shape, -1), ","))
	}
	return shapes
}

// markAllusions marks the ops that the clues hint at without naming them, as a file
// scatter_expander.cc, a pass convert-vector-to-llvm or a shape does.
func (g *Graph) markAllusions(marks []Mark, labels []Label, clues reduce.Clues) {
	text := clues.Message + "\n" + clues.Context
	phrases, words, shapes := spelled(text), wordsOf(text), shapesIn(layouts.ReplaceAllString(clues.Message, ""))
	types, mentioned := typeForms{}, map[string]bool{}
	hasMentionedType := func(v int) bool {
		typ := g.Values[v].Type
		if _, known := mentioned[typ]; !known {
			own := shapesIn(typ)
			mentioned[typ] = len(own) > 0 && slices.Contains(shapes, own[0]) ||
				slices.ContainsFunc(types.of(typ).odd, func(element string) bool { return words[element] })
		}
		return mentioned[typ]
	}
	alludes := map[string]bool{"": false}
	isIn := func(name string) bool {
		if _, known := alludes[name]; !known {
			alludes[name] = strings.Contains(phrases, spelled(name))
		}
		return alludes[name]
	}
	for i, op := range g.Ops {
		if op.Kind != Compute {
			continue
		}
		dialect, name := splitCode(op.Code)
		if isIn(name) || isIn(labels[i].Alias) {
			marks[i] |= Alluded
		}
		if isIn(dialect) || slices.ContainsFunc(op.Results, hasMentionedType) || slices.ContainsFunc(op.Operands, hasMentionedType) {
			marks[i] |= Related
		}
	}
}

// splitCode splits an opcode such as torch.aten.sum.dim_IntList into its dialect and its name.
func splitCode(code string) (dialect, name string) {
	dialect, name, ok := strings.Cut(code, ".")
	if !ok {
		return "", code
	}
	if overloaded, ok := strings.CutPrefix(name, "aten."); ok {
		name, _, _ = strings.Cut(overloaded, ".")
	}
	return dialect, name
}
