package hlo

import (
	"strings"

	"opreduce/formats/internal/source"
)

// A scanner reads the words and brackets of HLO text. Its position is always
// at the end of the last token.
type scanner struct {
	text   string
	pos    int
	depth  int
	arrays map[string]*shape // by their text: a module has few distinct ones
}

func newScanner(text string) scanner { return scanner{text: text, arrays: map[string]*shape{}} }

func (s *scanner) fail(format string, args ...any) { source.Fail(s.text, s.next(), format, args...) }

// nested runs a parser that may recurse.
func (s *scanner) nested(parse func()) {
	if s.depth++; s.depth > source.MaxNesting {
		source.FailTooDeep(s.text, s.next())
	}
	parse()
	s.depth--
}

// commentEnd returns the offset after the comment at i, or i if there is none.
func (s *scanner) commentEnd(i int) int {
	switch rest := s.text[i:]; {
	case strings.HasPrefix(rest, "//"):
		line, _, _ := strings.Cut(rest, "\n")
		return i + len(line)
	case strings.HasPrefix(rest, "/*"):
		inside, _, closed := strings.Cut(rest[2:], "*/")
		if !closed {
			source.Fail(s.text, i, "the comment does not end")
		}
		return i + len(inside) + len("/**/")
	}
	return i
}

// next returns the offset of the next token.
func (s *scanner) next() int {
	i := s.pos
	for i < len(s.text) {
		switch c := s.text[i]; {
		case source.IsSpace(c):
			i++
		case c == '/' && s.commentEnd(i) > i:
			i = s.commentEnd(i)
		default:
			return i
		}
	}
	return i
}

func (s *scanner) atEnd() bool { return s.next() == len(s.text) }

// peek returns the first byte of the next token, or 0 at the end.
func (s *scanner) peek() byte {
	if i := s.next(); i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) accept(token string) bool {
	i := s.next()
	if !strings.HasPrefix(s.text[i:], token) {
		return false
	}
	s.pos = i + len(token)
	return true
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.fail("expected %q", token)
	}
}

// word reads a name, an opcode or a number. It returns "" if there is none.
func (s *scanner) word() string {
	start := s.next()
	end := start
	for end < len(s.text) && (source.IsWord(s.text[end]) || s.text[end] == '.' || s.text[end] == '-') {
		end++
	}
	if end > start {
		s.pos = end
	}
	return s.text[start:end]
}

func (s *scanner) acceptWord(word string) bool {
	before := s.pos
	if s.word() == word {
		return true
	}
	s.pos = before
	return false
}

func (s *scanner) name() string {
	s.accept("%")
	name := s.word()
	if name == "" {
		s.fail("expected a name")
	}
	return name
}

// wordThen reports whether a word comes next, and c after it.
func (s *scanner) wordThen(c byte) bool {
	ahead := *s
	return ahead.word() != "" && ahead.peek() == c
}

// list reads items up to the closing bracket.
func (s *scanner) list(closer string, item func()) {
	for first := true; !s.accept(closer); first = false {
		if !first && !s.accept(",") {
			s.fail("expected \",\" or %q", closer)
		}
		item()
	}
}

// chunk reads text without parsing it: up to a space, a comma or a closing bracket
// that is outside brackets and strings. If single, it ends with its first bracket.
func (s *scanner) chunk(single bool) string {
	start, depth := s.next(), 0
	i := start
scan:
	for i < len(s.text) {
		switch c := s.text[i]; {
		case c == '"' || c == '\'':
			end := source.StringEnd(s.text, i)
			if end < 0 {
				source.Fail(s.text, i, "the string does not end")
			}
			i = end - 1
		case c == '/' && s.commentEnd(i) > i:
			if depth == 0 {
				break scan
			}
			i = s.commentEnd(i) - 1
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			if depth == 0 {
				break scan
			}
			if depth--; depth == 0 && single {
				i++
				break scan
			}
		case depth == 0 && (c == ',' || source.IsSpace(c)):
			break scan
		}
		i++
	}
	if depth > 0 {
		source.Fail(s.text, start, "a bracket is not closed")
	}
	if i == start {
		s.fail("expected a value")
	}
	s.pos = i
	return s.text[start:i]
}

// group reads a pair of brackets, and returns what is between them.
func (s *scanner) group(opener byte) string {
	if s.peek() != opener {
		s.fail("expected %q", string(opener))
	}
	text := s.chunk(true)
	return text[1 : len(text)-1]
}
