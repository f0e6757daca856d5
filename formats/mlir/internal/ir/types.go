package ir

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
)

// isType reports whether a token is a type.
func isType(text string) bool {
	name, _, hasParameters := strings.Cut(text, "<")
	switch {
	case text == "":
		return false
	case text[0] == '!':
		return true
	case hasParameters:
		return name == "tensor" || name == "memref" || name == "vector" || name == "complex" || name == "tuple"
	}
	return text == "index" || text == "none" || IsInteger(text) || IsFloat(text)
}

func isPrefixAndWidth(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return len(text) > len(prefix) && strings.HasPrefix(text, prefix) && source.IsDigit(text[len(prefix)])
	}) && !strings.ContainsFunc(text, func(c rune) bool { return c > unicode.MaxASCII || !source.IsWord(byte(c)) })
}

// IsInteger reports whether a type is i32, ui8 or the like.
func IsInteger(t string) bool { return isPrefixAndWidth(t, "i", "si", "ui") }

// IsFloat reports whether a type is f32, bf16 or the like.
func IsFloat(t string) bool { return isPrefixAndWidth(t, "f", "bf", "tf") }

// IsComplex reports whether a type is complex<f32> or the like.
func IsComplex(t string) bool { return IsFloat(complexPart(t)) }

// A Shaped is a ranked tensor, memref or vector type, a torch tensor type, or a
// dialect's type of the same form.
type Shaped struct {
	Kind    string // what comes before the angle bracket
	Sizes   []int
	Element string
	Rest    string // an encoding or layout, with its comma
}

var (
	sizePrefix    = regexp.MustCompile(`^(?:(?:\d+|\?) ?x ?)*`)
	dialectShaped = regexp.MustCompile(`^![\w.]+<(\d+|\?)x`)
	torchType     = regexp.MustCompile(`^(!torch\.v?tensor)<\[([\d?, ]*)\], ?(.+)>$`)
)

func isBuiltinShaped(kind string) bool {
	return kind == "tensor" || kind == "memref" || kind == "vector"
}

// ParseShaped reports false for any other type.
func ParseShaped(text string) (Shaped, bool) {
	var s Shaped
	var sizes string
	kind, body, _ := strings.Cut(text, "<")
	if m := torchType.FindStringSubmatch(text); m != nil {
		s, sizes = Shaped{Kind: m[1], Element: m[3]}, m[2]
	} else if isBuiltinShaped(kind) || dialectShaped.MatchString(text) {
		sizes = sizePrefix.FindString(body)
		body = strings.TrimSuffix(body[len(sizes):], ">")
		items := source.SplitList(body)
		if len(items) == 0 || !isType(items[0]) || !strings.HasPrefix(body, items[0]) {
			return s, false
		}
		s = Shaped{Kind: kind, Element: items[0], Rest: body[len(items[0]):]}
	} else {
		return s, false
	}
	for _, field := range strings.FieldsFunc(sizes, func(c rune) bool { return c == 'x' || c == ',' || c == ' ' }) {
		size, err := strconv.Atoi(field)
		if err != nil {
			size = shapes.Dynamic
		}
		s.Sizes = append(s.Sizes, size)
	}
	return s, true
}

// IsTorch reports whether the type is of the torch dialect.
func (s Shaped) IsTorch() bool { return strings.HasPrefix(s.Kind, "!torch.") }

// Static reports whether all sizes are known.
func (s Shaped) Static() bool { return !slices.Contains(s.Sizes, shapes.Dynamic) }

func (s Shaped) String() string {
	var sizes []string
	for _, size := range s.Sizes {
		sizes = append(sizes, strings.Replace(strconv.Itoa(size), "-1", "?", 1))
	}
	if s.IsTorch() {
		return s.Kind + "<[" + strings.Join(sizes, ",") + "]," + s.Element + ">"
	}
	return s.Kind + "<" + strings.Join(append(sizes, s.Element), "x") + s.Rest + ">"
}

// ReplaceShaped replaces the shaped types in a text, also those inside other types.
func ReplaceShaped(text string, with func(written string, s Shaped) string) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			i = max(i, source.StringEnd(text, i)-1)
		}
		if text[i] != '<' {
			continue
		}
		start := i
		for start > copied && (source.IsWord(text[start-1]) || text[start-1] == '.' || text[start-1] == '!') {
			start--
		}
		if kind := text[start:i]; !isBuiltinShaped(kind) && !strings.HasPrefix(kind, "!") {
			continue
		}
		end := max(source.GroupEnd(text, i), i)
		if s, ok := ParseShaped(text[start:end]); ok {
			out.WriteString(text[copied:start] + with(text[start:end], s))
			copied, i = end, end-1
		}
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

// Splat spells 0 or 1 as an element of the type, or returns nothing.
func Splat(element string, digit int) string {
	n := strconv.Itoa(digit)
	switch {
	case IsComplex(element):
		return "(" + n + ".0, 0.0)"
	case element == "i1":
		return strconv.FormatBool(digit != 0)
	case element == "index" || IsInteger(element):
		return n
	case IsFloat(element):
		return n + ".0"
	}
	return ""
}
