// Package nested finds and removes the entries of lists and dictionaries inside attributes.
// It goes by brackets and commas alone, so it serves every dialect.
package nested

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/source"
)

// Kind says what holds an entry.
type Kind uint8

// The kinds of entries.
const (
	Field     Kind = iota // of a dictionary
	Parameter             // "key = value" in angle brackets, or the dictionary that ends them
	Element               // of a list
	Flag                  // one of a|b|c
)

// An Entry is a part of an attribute. Those of attributes that are written alike are equal
// but for their depth.
type Entry struct {
	Kind   Kind
	Owner  string // the nearest attribute around it that has a name, such as #ttg.blocked
	Key    string // its own, or else that of the list or the flags
	Text   string
	Holder string // the text of the list, dictionary or flags
	Index  int
	Depth  int // how many entries are around it
}

// A place is where a text stands.
type place struct {
	owner, key string
	depth      int
	inside     bool // in an attribute, and not in a type or in an op's own syntax
	parameters bool // a dictionary here is the parameters of the owner
}

// A Filter decides on the entries of attributes.
type Filter struct {
	// Opaque reports whether the attribute of that name, or the value of that key, is left alone.
	Opaque func(nameOrKey string) bool
	// Keep is asked about each entry, before those inside it. The last of some flags always stays.
	Keep func(Entry) bool
}

// Token returns a token of an op, less the entries that are not kept. The op's own
// dictionary keeps all its fields.
func (f Filter) Token(text string) string { return f.text(text, place{}) }

// Value is Token for the value of an alias.
func (f Filter) Value(text string) string { return f.text(text, place{inside: text[0] != '!'}) }

// These hold numbers or expressions.
var unstructured = source.Set("dense dense_resource sparse array affine_map affine_set loc strided distinct")

func (f Filter) text(text string, at place) string {
	var out strings.Builder
	copied := 0
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			i = max(i, source.StringEnd(text, i)-1)
		}
		if !source.IsOpener(text, i) {
			continue
		}
		end := source.GroupEnd(text, i)
		if end < 0 {
			break
		}
		name := text[strings.LastIndexFunc(text[:i], endsName)+1 : i]
		if group := text[i:end]; !unstructured[name] && !f.Opaque(name) {
			if next := f.group(name, group, at); next != group {
				out.WriteString(text[copied:i] + next)
				copied = end
			}
		}
		i = end - 1
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func endsName(c rune) bool {
	return c < 0x80 && !source.IsWord(byte(c)) && !strings.ContainsRune(".#!", c)
}

func (f Filter) group(name, group string, at place) string {
	if strings.Contains(group, "//") && strings.Contains(group, "\n") {
		return group // a comment might swallow what is joined to it
	}
	kind, listed := Element, at.inside
	switch group[0] {
	case '(':
		listed = false
	case '{':
		if kind = Field; at.parameters {
			kind = Parameter
		}
	case '<':
		if !at.inside && name == "" && strings.HasPrefix(group, "<{") { // an op's properties
			listed = false
		} else {
			at.inside = name == "" || name[0] == '#'
			kind, listed = Parameter, at.inside
		}
		if strings.HasPrefix(name, "#") {
			at.owner = name
		}
	}
	items := split(group[1:len(group)-1], group[0] == '<')
	var out strings.Builder
	changed := false
	for i, item := range items {
		key, value := keyOf(item.text, group[0] == '{')
		entry := Entry{Kind: kind, Owner: at.owner, Key: key, Text: item.text, Holder: group, Index: i, Depth: at.depth}
		if key == "" {
			entry.Key = at.key
		}
		inner := place{owner: at.owner, key: entry.Key, depth: at.depth, inside: at.inside || group[0] == '{'}
		inner.parameters = group[0] == '<' && listed && len(items) == 1 && key == ""
		if listed && (group[0] != '<' || key != "" || i > 0 && i == len(items)-1 && value[0] == '{') {
			if inner.depth++; !f.Keep(entry) {
				changed = true
				continue
			}
		}
		if f.Opaque(key) {
			inner.inside = false // its types may still hold attributes
		}
		next := f.text(value, inner)
		if listed && flags.MatchString(value) {
			next = f.flags(value, inner)
		}
		if changed = changed || next != value; out.Len() > 0 {
			out.WriteString(item.separator)
		}
		out.WriteString(item.text[:len(item.text)-len(value)] + next)
	}
	if !changed {
		return group
	}
	return group[:1] + out.String() + group[len(group)-1:]
}

var flags = regexp.MustCompile(`^\w+(?: ?\| ?\w+)+$`)

func (f Filter) flags(text string, at place) string {
	all := strings.Split(strings.ReplaceAll(text, " ", ""), "|")
	var kept []string
	for i, flag := range all {
		if f.Keep(Entry{Kind: Flag, Owner: at.owner, Key: at.key, Text: flag, Holder: text, Index: i, Depth: at.depth}) {
			kept = append(kept, flag)
		}
	}
	switch len(kept) {
	case len(all):
		return text
	case 0:
		return all[0]
	}
	return strings.Join(kept, "|")
}

var keyPrefix = regexp.MustCompile(`^([A-Za-z_][\w.$-]*|"[^"]*")\s*=\s*`)

// keyOf takes "key = value" apart. In a dictionary, a key may stand alone.
func keyOf(item string, inDictionary bool) (key, value string) {
	if m := keyPrefix.FindStringSubmatch(item); m != nil {
		return strings.Trim(m[1], `"`), item[len(m[0]):]
	}
	if inDictionary {
		return item, ""
	}
	return "", item
}

type item struct{ separator, text string }

// split cuts a list at its commas. Some attributes put only a space before a key.
func split(list string, atSpaces bool) []item {
	var items []item
	for _, text := range source.SplitList(list) {
		separator := ", "
		for i := 0; atSpaces && i < len(text); i++ {
			switch {
			case text[i] == '"':
				i = max(i, source.StringEnd(text, i)-1)
			case source.IsOpener(text, i):
				i = max(i, source.GroupEnd(text, i)-1)
			case text[i] == ' ' && keyPrefix.MatchString(text[i+1:]):
				items = append(items, item{separator, text[:i]})
				separator, text, i = " ", text[i+1:], 0
			}
		}
		items = append(items, item{separator, text})
	}
	return slices.DeleteFunc(items, func(it item) bool { return it.text == "" })
}
