package ir

import (
	"slices"
	"strings"

	"opreduce/formats/internal/source"
)

// spaced returns a token with a space before it.
func spaced(text string) Token { return Token{Space: " ", Text: text} }

// IsLocation reports whether t is loc(...).
func IsLocation(t Token) bool { return strings.HasPrefix(t.Text, "loc(") }

// Index returns the position of the op's first token with that text, or -1.
func (op *Op) Index(text string) int {
	return slices.IndexFunc(op.Tokens, func(t Token) bool { return t.Text == text })
}

func lastIndex(tokens []Token, texts ...string) int {
	for i := len(tokens) - 1; i >= 0; i-- {
		if slices.Contains(texts, tokens[i].Text) {
			return i
		}
	}
	return -1
}

// SplitItems cuts tokens at their commas.
func SplitItems(tokens []Token) [][]Token {
	var items [][]Token
	start := 0
	for i := 0; i <= len(tokens); i++ {
		if i == len(tokens) || tokens[i].Text == "," {
			if i > start {
				items = append(items, tokens[start:i:i])
			}
			start = i + 1
		}
	}
	return items
}

// JoinItems puts commas between items, and the given space before the first.
func JoinItems(space string, items [][]Token) []Token {
	var tokens []Token
	for i, item := range items {
		if i > 0 {
			tokens, space = append(tokens, Token{Text: ","}), " "
		}
		tokens = append(tokens, item...)
		tokens[len(tokens)-len(item)].Space = space
	}
	return tokens
}

// Inner returns the items of a list in brackets.
func Inner(text string) []string {
	if len(text) < 2 {
		return nil
	}
	return slices.DeleteFunc(source.SplitList(OneLine(text[1:len(text)-1])), func(item string) bool { return item == "" })
}

// Items returns what a pair of brackets holds, cut at the commas.
func (t *Token) Items() [][]Token {
	if t.Group != nil {
		return SplitItems(t.Group.Tokens)
	}
	var items [][]Token
	for _, item := range Inner(t.Text) {
		items = append(items, []Token{{Text: item}})
	}
	return items
}

// SetItems replaces what a pair of brackets holds.
func (t *Token) SetItems(items [][]Token) {
	t.Text, t.Group = t.Text[:1], &Group{JoinItems("", items), string(closerOf(t.Text[0]))}
}

// A ListEdit drops some items of a list, and appends one for each of some values.
type ListEdit struct {
	Drop map[int]bool
	Add  []*Value
}

// Dropping returns the edit that drops the items at the positions.
func Dropping(positions ...int) ListEdit {
	e := ListEdit{Drop: map[int]bool{}}
	for _, i := range positions {
		e.Drop[i] = true
	}
	return e
}

// Empty reports whether the edit changes nothing.
func (e ListEdit) Empty() bool { return len(e.Drop)+len(e.Add) == 0 }

func apply[T any](e ListEdit, items []T, item func(*Value) T) []T {
	var out []T
	for i, old := range items {
		if !e.Drop[i] {
			out = append(out, old)
		}
	}
	for _, v := range e.Add {
		out = append(out, item(v))
	}
	return out
}

func itself(v *Value) *Value     { return v }
func typeText(v *Value) string   { return v.Type }
func useItem(v *Value) []Token   { return []Token{v.token()} }
func typeItem(v *Value) []Token  { return []Token{{Text: v.Type}} }
func paramItem(v *Value) []Token { return []Token{v.token(), {Text: ":"}, spaced(v.Type)} }

// DropItems removes items from a pair of brackets.
func (t *Token) DropItems(e ListEdit) { t.SetItems(apply(e, t.Items(), nil)) }

// EditLists replaces each list of tokens in the op and in its blocks' labels.
func (op *Op) EditLists(edit func([]Token) []Token) {
	op.Tokens = edit(op.Tokens)
	for t := range op.Words() {
		if t.Group != nil {
			t.Group.Tokens = edit(t.Group.Tokens)
		}
	}
}
