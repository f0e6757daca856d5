package ir

import (
	"regexp"
	"strings"

	"opreduce/formats/internal/source"
)

// A Literal is the dense<...> or dense_resource<...> of a constant or a global.
type Literal struct {
	token *Token
	start int
	Type  Shaped
}

var literalStart = regexp.MustCompile(`\bdense(_resource)?<`)

// Literal returns the op's data, if it has any.
func (op *Op) Literal() (Literal, bool) {
	name := strings.ToLower(op.Name)
	if op.Code() == "onnx.Constant" {
		name = "constant"
	}
	if !strings.Contains(name, "const") && !strings.Contains(name, "literal") && (op.Symbol == "" || op.IsFunc || len(op.Regions) > 0) {
		return Literal{}, false
	}
	var l Literal
	found := false
	// The type follows the data, or in some globals comes before it.
	for t := range Flat(op.Tokens) {
		rest := t.Text
		if at := literalStart.FindStringIndex(rest); l.token == nil && at != nil && source.GroupEnd(rest, at[1]-1) > 0 {
			l.token, l.start, rest = t, at[0], rest[at[0]:]
		}
		done := false
		ReplaceShaped(rest, func(written string, s Shaped) string {
			if !done {
				l.Type, found, done = s, true, true
			}
			return written
		})
		if done && l.token != nil {
			break
		}
	}
	return l, found && l.token != nil
}

func (l Literal) span() (open, end int) {
	open = l.start + strings.IndexByte(l.token.Text[l.start:], '<')
	return open, source.GroupEnd(l.token.Text, open)
}

// Data returns what is between the angle brackets.
func (l Literal) Data() string {
	open, end := l.span()
	return strings.TrimSpace(OneLine(l.token.Text[open+1 : end-1]))
}

// IsResource reports whether the data is the key of a resource.
func (l Literal) IsResource() bool {
	return strings.HasPrefix(l.token.Text[l.start:], "dense_resource")
}

// IsSplat reports whether the data is one element that stands for all.
func (l Literal) IsSplat() bool {
	data := l.Data()
	return !l.IsResource() && data != "" && !strings.ContainsAny(data[:1], `["`+source.Fence)
}

// Set makes it a dense literal of other data.
func (l Literal) Set(data string) {
	_, end := l.span()
	l.token.Text = l.token.Text[:l.start] + "dense<" + data + ">" + l.token.Text[end:]
}

var brackets = strings.NewReplacer("[", "", "]", "")

// Elements returns the elements of a list, in order, and nothing for other data.
func (l Literal) Elements() []string {
	if data := l.Data(); !l.IsResource() && strings.HasPrefix(data, "[") {
		return source.SplitList(brackets.Replace(data))
	}
	return nil
}
