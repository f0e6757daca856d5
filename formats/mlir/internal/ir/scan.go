package ir

import (
	"strings"

	"opreduce/formats/internal/source"
)

const splitMarker = "// -----"

// scanner finds the ends of things in a text. Its methods take and return offsets.
type scanner struct{ text string }

func (s scanner) at(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s scanner) has(i int, prefix string) bool { return strings.HasPrefix(s.text[i:], prefix) }

func (s scanner) lineEnd(i int) int {
	if n := strings.IndexByte(s.text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s.text)
}

// skip passes white space and comments.
func (s scanner) skip(i int) int { return s.skipUntil(i, false) }

func (s scanner) skipUntil(i int, stopAtSplit bool) int {
	for i < len(s.text) {
		switch {
		case source.IsSpace(s.text[i]):
			i++
		case s.has(i, "//") && (!stopAtSplit || !s.isSplit(i)):
			i = s.lineEnd(i)
		default:
			return i
		}
	}
	return i
}

// isSplit tells the marker from rulers and dump banners, which start alike.
func (s scanner) isSplit(i int) bool {
	return s.has(i, splitMarker) && strings.TrimSpace(s.text[i:s.lineEnd(i)]) == splitMarker
}

func isLetter(c byte) bool { return source.IsWord(c) && !source.IsDigit(c) }

func (s scanner) wordEnd(i int) int {
	for c := s.at(i); source.IsWord(c) || c == '.' || c == '$'; c = s.at(i) {
		i++
	}
	return i
}

// nameEnd passes a name that starts with %, ^, # or !. Unless it is a number, it
// may hold hyphens.
func (s scanner) nameEnd(i int) int {
	if i++; source.IsDigit(s.at(i)) {
		return s.digitsEnd(i)
	}
	for i = s.wordEnd(i); s.at(i) == '-' && s.at(i+1) != '>'; {
		i = s.wordEnd(i + 1)
	}
	return i
}

func (s scanner) digitsEnd(i int) int {
	for source.IsDigit(s.at(i)) {
		i++
	}
	return i
}

// symbolEnd passes @name or @"name".
func (s scanner) symbolEnd(i int) int {
	if s.at(i+1) == '"' {
		return max(source.StringEnd(s.text, i+1), i+1)
	}
	return s.wordEnd(i + 1)
}

func (s scanner) stringEnd(i int) int {
	end := source.StringEnd(s.text, i)
	if end < 0 {
		source.Fail(s.text, i, "the string is not closed")
	}
	return end
}

func (s scanner) checkNesting(i, depth int) {
	if depth > source.MaxNesting {
		source.FailTooDeep(s.text, i)
	}
}

func closerOf(opener byte) byte { return ")]}>"[strings.IndexByte("([{<", opener)] }

// plainEnd passes a pair of brackets. It returns -1 if they hold a value, a block
// or a region, or do not match.
func (s scanner) plainEnd(i int) int {
	want := make([]byte, 0, 16)
	for ; i < len(s.text); i++ {
		switch c := s.text[i]; c {
		case '"':
			i = s.stringEnd(i) - 1
		case '/':
			if s.at(i+1) == '/' {
				i = s.lineEnd(i)
			}
		case '%', '^':
			return -1
		case '(', '[', '{', '<':
			if c == '{' && len(want) == 1 && want[0] == ')' && s.opensRegion(i) {
				return -1
			}
			if source.IsOpener(s.text, i) {
				want = append(want, closerOf(c))
				s.checkNesting(i, len(want))
			}
		case ')', ']', '}', '>':
			if len(want) == 0 {
				return -1
			}
			if c == '>' && (want[len(want)-1] != c || !source.IsCloser(s.text, i)) {
				continue
			}
			if want[len(want)-1] != c {
				return -1
			}
			if want = want[:len(want)-1]; len(want) == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// tokenEnd passes one token that is no bracket.
func (s scanner) tokenEnd(i int) int {
	end := i + 1
	switch c := s.text[i]; {
	case c == '"':
		return s.stringEnd(i)
	case c == '%':
		if end = s.nameEnd(i); s.at(end) == '#' && source.IsDigit(s.at(end+1)) {
			end = s.digitsEnd(end + 1)
		}
		return end
	case c == '^':
		return s.nameEnd(i)
	case c == '@':
		for end = s.symbolEnd(i); s.has(end, "::@"); {
			end = s.symbolEnd(end + 2)
		}
		return end
	case s.has(i, "->") || s.has(i, "=>"):
		return i + 2
	case c == '#' || c == '!':
		end = s.nameEnd(i)
	case source.IsWord(c):
		end = s.wordEnd(i)
	default:
		return end
	}
	if s.at(end) == '<' || s.at(end) == '(' && s.text[i:end] == "loc" {
		return max(end, s.plainEnd(end))
	}
	return end
}
