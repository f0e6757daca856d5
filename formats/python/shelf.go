package python

import (
	"regexp"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/reduce"
)

// hugeList is the length from which a list of numbers is hidden from the parser.
// Shorter ones are worth shrinking element by element.
const hugeList = 1 << 16

// In the text that the helper sees, a huge list is a name.
const shelvedPrefix = "__opreduce_list_"

var shelvedName = regexp.MustCompile(shelvedPrefix + `(\d+)__`)

type shelf source.Shelf

func shelve(text string) (string, shelf) {
	marked, lists := source.Shelve(text, nextHugeList)
	if lists == nil {
		return text, nil
	}
	pieces := strings.Split(marked, source.Mark)
	for i := 1; i < len(pieces); i += 2 {
		// The empty lines keep the numbers of those that follow.
		pieces[i] = "(" + shelvedPrefix + pieces[i] + "__" + strings.Repeat("\n", strings.Count(lists[i/2], "\n")) + ")"
	}
	return strings.Join(pieces, ""), shelf(lists)
}

func nextHugeList(text string) (start, end int) {
	for start = 0; start < len(text); start++ {
		isSubscript := start > 0 && (source.IsWord(text[start-1]) || text[start-1] == ')' || text[start-1] == ']')
		if text[start] != '[' || isSubscript {
			continue
		}
		length, closed := numberList(text[start:])
		if closed && length >= hugeList {
			return start, start + length
		}
		start += length - 1
	}
	return -1, -1
}

// numberList returns how far text is a nested list of numbers, and whether that list ends.
func numberList(text string) (length int, closed bool) {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '[':
			depth++
		case c == ']':
			if depth--; depth == 0 {
				return i + 1, true
			}
		case !source.IsDigit(c) && !source.IsSpace(c) && !strings.ContainsRune(".,+-eEj", rune(c)):
			return i, false
		}
	}
	return len(text), false
}

func (s shelf) expand(text string) reduce.Text {
	if s == nil {
		return reduce.Text{text}
	}
	return source.Shelf(s).Expand(shelvedName.ReplaceAllString(text, source.Mark+"${1}"+source.Mark))
}
