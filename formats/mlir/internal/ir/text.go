package ir

import (
	"strings"

	"opreduce/formats/internal/source"
)

// Names calls visit with the span of each name in text that starts with one of
// the sigils, outside strings and comments.
func Names(text, sigils string, visit func(start, end int)) {
	if !strings.ContainsAny(text, sigils) {
		return
	}
	s := scanner{text}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			i = max(i, source.StringEnd(text, i)-1)
		case s.has(i, "//"):
			i = s.lineEnd(i)
		case strings.IndexByte(sigils, c) >= 0:
			end := s.nameEnd(i)
			if c == '@' {
				end = s.symbolEnd(i)
			}
			visit(i, end)
			i = end - 1
		}
	}
}

// ReplaceNames is like Names, and replaces each by what with returns.
func ReplaceNames(text, sigils string, with func(name string) string) string {
	var out strings.Builder
	copied := 0
	Names(text, sigils, func(start, end int) {
		out.WriteString(text[copied:start] + with(text[start:end]))
		copied = end
	})
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// OneLine returns text without its comments and line breaks.
func OneLine(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	s := scanner{text}
	var out []byte
	for i := 0; i < len(text); {
		end := s.skip(i)
		if end == i {
			if end++; text[i] == '"' {
				end = max(end, source.StringEnd(text, i))
			}
			out = append(out, text[i:end]...)
		} else if i > 0 && end < len(text) && !source.IsOpener(text, i-1) && !source.IsCloser(text, end) {
			out = append(out, ' ')
		}
		i = end
	}
	return string(out)
}
