package ir

import (
	"slices"
	"strings"
)

// symbolKey names a symbol in the region of one op, or in one part of a split file.
type symbolKey struct {
	table *Op
	part  int
	name  string
}

const anyPart = -1

type symbolTable map[symbolKey]*Op

// SymbolName returns the name in @name, @"name" or "name".
func SymbolName(text string) string { return strings.Trim(strings.TrimPrefix(text, "@"), `"`) }

// symbolToken returns the index of the op's first symbol, or -1.
func (op *Op) symbolToken() int {
	return slices.IndexFunc(op.Tokens, func(t Token) bool { return t.Text[0] == '@' })
}

func linkSymbols(f *File) {
	table := symbolTable{}
	// Ops with a body define a name first, since `vm.export @f` only looks like a definition.
	for _, hasBody := range []bool{true, false} {
		f.eachInParts(func(op *Op, part int) {
			if hasBody == (len(op.Regions) > 0) {
				table.define(op, part)
			}
		})
	}
	f.eachInParts(table.resolve)
}

// eachInParts visits the operations, and the aliases, with the number of splits before them.
func (f *File) eachInParts(visit func(op *Op, part int)) {
	part := 0
	for _, top := range f.Top() {
		if top.Role == Split {
			part++
		}
		visit(top, part)
		for _, r := range top.Regions {
			r.Walk(func(op *Op) bool {
				visit(op, part)
				return true
			})
		}
	}
}

func (table symbolTable) define(op *Op, part int) {
	if op.Role != Operation || len(op.Results) > 0 || op.Func() != nil {
		return
	}
	var name string
	if op.Generic() {
		name = SymbolName(op.Attr("sym_name"))
		op.IsFunc = name != "" && op.Attr("function_type") != ""
	} else if i := op.symbolToken(); i >= 0 && !op.IsCall() && !strings.Contains(op.Tokens[i].Text, "::") {
		name = SymbolName(op.Tokens[i].Text)
		op.IsFunc = i+1 < len(op.Tokens) && op.Tokens[i+1].Text[0] == '(' &&
			(strings.HasSuffix(op.Name, "func") || len(op.Regions) > 0 && !strings.Contains(op.Name, "global"))
	}
	key := symbolKey{op.Parent(), part, name}
	if name == "" || table[key] != nil && len(op.Regions) == 0 && !op.IsFunc {
		return
	}
	if parent := op.Parent(); len(op.Regions) == 0 && parent != nil && parent.Symbol == "" && !strings.Contains(parent.Name, "module") {
		return // a store to a global in an initializer, say
	}
	op.Symbol, table[key] = name, op
	if key.part = anyPart; table[key] == nil {
		table[key] = op
	}
}

func (table symbolTable) find(in *Op, part int, name string) *Op {
	if op := table[symbolKey{in, part, name}]; op != nil {
		return op
	}
	return table[symbolKey{in, anyPart, name}]
}

func (table symbolTable) resolve(op *Op, part int) {
	for t := range Flat(op.Tokens) {
		if strings.IndexByte(t.Text, '@') < 0 {
			continue
		}
		var found *Op
		Names(t.Text, "@", func(start, end int) {
			name := SymbolName(t.Text[start:end])
			if found != nil && strings.HasSuffix(t.Text[:start], "::") {
				found = table.find(found, part, name)
			} else {
				found = table.lookup(op, part, name)
			}
			// An op does not refer to itself, nor to a sibling of its own name, such as a dispatch's configuration.
			if found != nil && (found.Symbol != op.Symbol || found.Block != op.Block) && !slices.Contains(op.Refs, found) {
				op.Refs = append(op.Refs, found)
			}
		})
	}
}

// lookup searches outwards from an op.
func (table symbolTable) lookup(from *Op, part int, name string) *Op {
	if from.IsModule() && from.Symbol != name {
		if op := table.find(from, part, name); op != nil {
			return op
		}
	}
	for ; from != nil; from = from.Parent() {
		if op := table.find(from.Parent(), part, name); op != nil {
			return op
		}
	}
	return nil
}

// IsPrivate reports whether the op is a private symbol.
func (op *Op) IsPrivate() bool {
	return op.Symbol != "" && (op.Index("private") == 1 || op.Attr("sym_visibility") == `"private"`)
}

// ClearVisibility makes a symbol public, in the fewest words.
func (op *Op) ClearVisibility() {
	op.SetAttr("sym_visibility", "")
	if op.Index("private") == 1 || op.Index("public") == 1 {
		op.Tokens = slices.Delete(op.Tokens, 1, 2)
	}
}

// Referrers returns, for each symbol, the ops and aliases that name it.
func (f *File) Referrers() map[*Op][]*Op {
	referrers := map[*Op][]*Op{}
	f.eachInParts(func(op *Op, _ int) {
		for _, symbol := range op.Refs {
			referrers[symbol] = append(referrers[symbol], op)
		}
	})
	return referrers
}

// EntryFunc returns the function that a runner would call: @main, or else the
// first public one. It returns nil if there is none.
func (f *File) EntryFunc() *Op {
	var entry *Op
	f.Root.Walk(func(op *Op) bool {
		if op.IsFunc && len(op.Regions) > 0 && (entry == nil && !op.IsPrivate() || op.Symbol == "main" && (entry == nil || entry.Symbol != "main")) {
			entry = op
		}
		return op.IsModule()
	})
	return entry
}

// IsIsolated reports whether the op is a function or another symbol with a body,
// which sees no value from outside.
func (op *Op) IsIsolated() bool {
	return op != nil && op.Symbol != "" && len(op.Regions) > 0 && !op.IsModule()
}
