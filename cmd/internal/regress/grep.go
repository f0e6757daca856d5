package regress

import (
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// extended turns a pattern in Go's syntax into one for grep -E, which has no \d and no flags.
func extended(pattern string) string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return pattern // it has been compiled before
	}
	return spell(tree)
}

var plainOps = map[syntax.Op]string{
	syntax.OpAnyChar: ".", syntax.OpAnyCharNotNL: ".", syntax.OpWordBoundary: `\b`, syntax.OpNoWordBoundary: `\B`,
	syntax.OpBeginLine: "^", syntax.OpBeginText: "^", syntax.OpEndLine: "$", syntax.OpEndText: "$",
	syntax.OpStar: "*", syntax.OpPlus: "+", syntax.OpQuest: "?",
}

func spell(tree *syntax.Regexp) (text string) {
	var parts []string
	for _, sub := range tree.Sub {
		parts = append(parts, spell(sub))
	}
	switch tree.Op {
	case syntax.OpLiteral:
		for _, r := range tree.Rune {
			if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); tree.Flags&syntax.FoldCase != 0 && lower != upper {
				text += string([]rune{'[', upper, lower, ']'})
			} else {
				text += regexp.QuoteMeta(string(r))
			}
		}
		return text
	case syntax.OpCharClass:
		return bracket(tree.Rune)
	case syntax.OpAlternate:
		return "(" + strings.Join(parts, "|") + ")"
	case syntax.OpConcat, syntax.OpCapture:
		return strings.Join(parts, "")
	}
	if text = plainOps[tree.Op]; tree.Op == syntax.OpRepeat {
		text = strings.Replace(fmt.Sprintf("{%d,%d}", tree.Min, tree.Max), "-1", "", 1)
	}
	switch {
	case parts == nil:
		return text
	case len(parts[0]) == 1 || tree.Sub[0].Op == syntax.OpCharClass:
		return parts[0] + text
	}
	return "(" + parts[0] + ")" + text
}

// bracket spells a class, given as pairs of bounds. A bracket has no escapes, so ], ^ and - are plain by their place.
func bracket(ranges []rune) string {
	open := "["
	if ranges[0] == 0 && ranges[len(ranges)-1] == unicode.MaxRune {
		open, ranges = "[^", slices.Clone(ranges[1:len(ranges)-1])
		for i := range ranges {
			ranges[i] += rune(1 - 2*(i%2))
		}
	}
	var first, middle, last string
	for bounds := range slices.Chunk(ranges, 2) {
		if low, high := bounds[0], bounds[1]; high-low > 1 && (unicode.IsDigit(low) || unicode.IsLetter(low)) && !strings.ContainsRune("]^", high) {
			middle += string([]rune{low, '-', high})
			continue
		}
		for r := bounds[0]; r <= min(bounds[1], bounds[0]+unicode.MaxLatin1); r++ {
			switch {
			case r == ']':
				first = "]"
			case r == '^' || r == '-':
				last = string(r) + last
			case r == '\t' || unicode.IsPrint(r):
				middle += string(r)
			}
		}
	}
	if open+first+middle+last == "[^-" {
		return "[-^]"
	}
	return open + first + middle + last + "]"
}
