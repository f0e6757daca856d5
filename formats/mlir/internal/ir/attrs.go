package ir

import (
	"slices"
	"strings"
)

// IsDict reports whether t is an attribute dictionary or a list of properties.
func IsDict(t Token) bool {
	return t.Group == nil && t.Region == nil &&
		(t.Text[0] == '{' && len(t.Text) > 1 || strings.HasPrefix(t.Text, "<{") && strings.HasSuffix(t.Text, "}>"))
}

// Entries returns the "name = value" items of a dictionary.
func Entries(dict string) []string {
	if dict[0] == '<' {
		dict = dict[1 : len(dict)-1]
	}
	return Inner(dict)
}

// Entry takes an item of a dictionary apart.
func Entry(entry string) (name, value string) {
	name, value, _ = strings.Cut(entry, "=")
	return strings.Trim(name, ` "`), strings.TrimSpace(value)
}

// findAttr returns the dictionary that has the attribute, its entries, and the
// position among them. The first result is -1 if there is none.
func (op *Op) findAttr(name string) (token int, entries []string, at int) {
	for i, t := range op.Tokens {
		if IsDict(t) && strings.Contains(t.Text, name) {
			entries = Entries(t.Text)
			for at, entry := range entries {
				if key, _ := Entry(entry); key == name {
					return i, entries, at
				}
			}
		}
	}
	return -1, nil, 0
}

// Attr returns the value of an attribute or property, or nothing.
func (op *Op) Attr(name string) string {
	i, entries, at := op.findAttr(name)
	if i < 0 {
		return ""
	}
	_, value := Entry(entries[at])
	return value
}

// SetAttr changes an attribute that the op has. An empty value removes it.
func (op *Op) SetAttr(name, value string) {
	i, entries, at := op.findAttr(name)
	if i < 0 {
		return
	}
	if entries[at] = name + " = " + value; value == "" {
		entries = slices.Delete(entries, at, at+1)
	}
	op.Tokens = setEntries(op.Tokens, i, entries)
}

// DropAttr removes an attribute from the op and from its arguments.
func (op *Op) DropAttr(name string) {
	op.EditLists(func(tokens []Token) []Token {
		for i := len(tokens) - 1; i >= 0; i-- {
			if i < len(tokens) && IsDict(tokens[i]) && strings.Contains(tokens[i].Text, name) {
				tokens = setEntries(tokens, i, slices.DeleteFunc(Entries(tokens[i].Text), func(entry string) bool {
					key, _ := Entry(entry)
					return key == name
				}))
			}
		}
		return tokens
	})
}

// DropResultAttrs removes the attributes of a custom function's results.
func (op *Op) DropResultAttrs() {
	list := &op.Tokens[op.Index("->")+1]
	types := resultItems(list.Text)
	for i, item := range types {
		types[i] = leadingType(item)
	}
	list.Text = resultList(types)
}

// setEntries rewrites the dictionary tokens[i]. An empty one goes, with its keyword,
// unless it is the value of a clause.
func setEntries(tokens []Token, i int, entries []string) []Token {
	text := "{" + strings.Join(entries, ", ") + "}"
	if tokens[i].Text[0] == '<' {
		text = "<" + text + ">"
	}
	start := i
	switch tokens[i].Text = text; {
	case len(entries) > 0 || i == 0:
		return tokens
	case tokens[i-1].Text == "attributes":
		start--
	case i > 1 && tokens[i-2].Text == "attrs":
		start -= 2
	case tokens[i-1].Text == "=":
		return tokens
	}
	return slices.Delete(tokens, start, i+1)
}

// editAttrList keeps arg_attrs or res_attrs as long as the list that it describes.
func (op *Op) editAttrList(name string, e ListEdit) {
	if list := op.Attr(name); list != "" {
		dicts := apply(e, Inner(list), func(*Value) string { return "{}" })
		if list = "[" + strings.Join(dicts, ", ") + "]"; strings.Trim(list, "[]{}, ") == "" {
			list = ""
		}
		op.SetAttr(name, list)
	}
}
