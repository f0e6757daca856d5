package graph

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"opreduce/reduce"
)

// A Label holds the ways in which a user or an error can refer to an op.
type Label struct {
	Text       string         // without nested ops; what --keep is matched against
	Name       string         // if errors quote the names of ops
	Alias      string         // another opcode that errors use for it
	Start, End reduce.Place   // in the input, nested ops included
	Sources    []reduce.Place // what its debug location points at
}

// MayMark reports whether the input can mark any op. If not, a format need not make labels.
func MayMark(in reduce.Input) bool {
	return in.Keep != nil || in.Clues.Message+in.Clues.Context != "" || in.Clues.Places != nil
}

// Marks returns each op's mark. labels has an entry for each op of g.
func Marks(g *Graph, labels []Label, in reduce.Input) []Mark {
	marks := make([]Mark, len(g.Ops))
	for i, label := range labels {
		if in.Keep != nil && in.Keep.MatchString(label.Text) {
			marks[i] = Pinned
		}
	}
	words := wordsOf(in.Clues.Message)
	quoted := func(op int) bool {
		code := strings.ToLower(g.Ops[op].Code)
		return words[code] || words[labels[op].Alias] || words[className(code)]
	}

	var suspects []int
	for _, place := range in.Clues.Places {
		found := opsAt(labels, place)
		if suspects = append(suspects, found...); in.Clues.Invalid && len(found) > 0 {
			marks[found[0]] |= Pinned
		}
	}
	// The error's places are the surest clue, then the names that it quotes, then the opcodes.
	if suspects == nil {
		suspects = g.where(func(i int, op *Op) bool {
			return op.Kind == Compute && strings.ContainsAny(labels[i].Name, "._-0123456789") && words[strings.ToLower(labels[i].Name)]
		})
	}
	if suspects == nil {
		suspects = g.rare(g.where(func(i int, op *Op) bool { return op.Kind == Compute && quoted(i) }))
	}
	for _, op := range suspects {
		if marks[op] |= Suspect; quoted(op) {
			marks[op] |= Named
		}
	}
	g.markAllusions(marks, labels, in.Clues)
	return marks
}

var (
	word = regexp.MustCompile(`[A-Za-z_][\w.-]*\w`)
	// Stack frames and RET_CHECKs name the C++ class, visitor or constant of an op.
	cppName = regexp.MustCompile(`\b(?:([A-Z]\w+)Op|(?:Handle|Emit|k)([A-Z]\w+))\b`)
)

func wordsOf(message string) map[string]bool {
	words := map[string]bool{}
	for _, w := range word.FindAllString(message, -1) {
		words[strings.ToLower(w)] = true
	}
	for _, m := range cppName.FindAllStringSubmatch(message, -1) {
		words[className(strings.ToLower(m[1]+m[2]))] = true
	}
	return words
}

var separators = strings.NewReplacer("_", "", "-", "", ".", "")

// className reduces an opcode and its C++ name to one spelling, which is no word.
func className(code string) string {
	if _, name, ok := strings.Cut(code, "."); ok {
		code = name
	}
	return "::" + separators.Replace(code)
}

// opsAt returns the innermost op at a place in the input, or the ops whose debug
// location is that place.
func opsAt(labels []Label, place reduce.Place) []int {
	var found []int
	for i, l := range labels {
		switch {
		case place.File != "":
			if slices.ContainsFunc(l.Sources, func(s reduce.Place) bool {
				return s.Line == place.Line && (s.Column == place.Column || s.Column*place.Column == 0) &&
					path.Base(s.File) == path.Base(place.File)
			}) {
				found = append(found, i)
			}
		case place.Column == 0:
			if l.Start.Line == place.Line {
				found = append(found, i)
			}
		case !before(place, l.Start) && !before(l.End, place):
			if found == nil || !before(l.Start, labels[found[0]].Start) {
				found = []int{i}
			}
		}
	}
	return found
}

func before(a, b reduce.Place) bool {
	return a.Line < b.Line || a.Line == b.Line && a.Column < b.Column
}

// rare leaves out the ops of common opcodes, which narrow nothing down.
func (g *Graph) rare(ops []int) []int {
	count := map[string]int{}
	for _, op := range ops {
		count[g.Ops[op].Code]++
	}
	return slices.DeleteFunc(ops, func(op int) bool { return count[g.Ops[op].Code] > max(len(g.Ops)/10, 2) })
}
