// Package ir parses MLIR text of any dialect, valid or not, into a tree that
// prints back byte for byte. It knows the generic form exactly, and custom syntax
// by the conventions that dialects share.
package ir

import (
	"iter"
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
)

// A File is a parsed text. Root has one block, which holds the top-level ops.
type File struct{ Root *Region }

// A Token is a word, a value, a region or a pair of brackets. Brackets that hold
// no value, block or region are a single word.
type Token struct {
	Space  string // the white space and comments before it
	Text   string // of a group or region, the opening bracket
	Value  *Value
	Group  *Group
	Region *Region
}

// A Group is what follows an opening bracket.
type Group struct {
	Tokens []Token
	Close  string // with the space before it
}

// A Region has at least one block, which may be empty.
type Region struct {
	Blocks   []*Block
	Close    string
	Owner    *Op  // nil for the root
	Captures bool // it uses values from outside
}

// A Block is a list of ops. An entry block may have no label.
type Block struct {
	Label  []Token
	Args   []*Value
	Ops    []*Op
	Region *Region
}

// Role tells ops from the other things that stand at the top level.
type Role uint8

// The roles.
const (
	Operation Role = iota
	Alias          // #name = ... or !name = ...
	Metadata       // {-# ... #-}
	Split          // the marker of --split-input-file
)

// An Op is an operation, or has another Role.
type Op struct {
	Space, Head string  // Head is the text from the first result to the equals sign
	Tokens      []Token // the name, and all that follows
	Name        string
	Results     []*Value
	Params      []*Value // the arguments of regions that custom syntax defines
	Regions     []*Region
	Block       *Block
	Symbol      string // the name that it defines, without @ and quotes
	Refs        []*Op  // the symbols that it names
	Start, End  int    // offsets in the parsed text
	Role        Role
	IsFunc      bool

	Kind graph.Kind
	Mark graph.Mark
	Gone bool // an edit has cut it
}

// A Value is a result or an argument, or a name that nothing defines.
type Value struct {
	Name   string  // as a use spells it
	Type   string  // empty if unknown
	Op     *Op     // defines it, or owns Region; nil if it is undefined
	Region *Region // set for an argument
	Init   *Value  // %x, for the %a of "%a = %x"
	Uses   int     // in the parsed text
	Origin int     // see graph.Recordable
	Stray  bool    // it is used where it is out of scope
	sure   bool    // Type is no guess
}

// Generic reports whether the op is in generic form.
func (op *Op) Generic() bool { return op.Tokens[0].Text[0] == '"' }

// Dialect returns the name's prefix, or nothing if it has none.
func (op *Op) Dialect() string { return op.Name[:max(strings.IndexByte(op.Name, '.'), 0)] }

// Code returns the name, or for a torch.operator that of the op which it stands for.
func (op *Op) Code() string {
	switch {
	case op.Name != "torch.operator":
	case op.Generic():
		return strings.Trim(op.Attr("name"), `"`)
	case len(op.Tokens) > 1:
		return strings.Trim(op.Tokens[1].Text, `"`)
	}
	return op.Name
}

// IsONNX reports whether the op stands for one of ONNX.
func (op *Op) IsONNX() bool {
	return op.Name == "torch.operator" && strings.HasPrefix(op.Code(), "onnx.")
}

// Mnemonic returns the name without the dialect.
func (op *Op) Mnemonic() string { return op.Name[strings.IndexByte(op.Name, '.')+1:] }

// IsHLO reports whether the op belongs to StableHLO or one of its kin.
func (op *Op) IsHLO() bool { return strings.HasSuffix(op.Dialect(), "hlo") }

// IsModule reports whether the op is a builtin module.
func (op *Op) IsModule() bool { return op.Name == "module" || op.Name == "builtin.module" }

// Parent returns the op that holds this one, or nil.
func (op *Op) Parent() *Op { return op.Block.Region.Owner }

// Func returns the function that holds the op, or nil.
func (op *Op) Func() *Op {
	for op = op.Parent(); op != nil && !op.IsFunc; {
		op = op.Parent()
	}
	return op
}

// Entry returns the first block.
func (r *Region) Entry() *Block { return r.Blocks[0] }

// Args returns the arguments of the entry block, wherever they are written.
func (r *Region) Args() []*Value {
	if len(r.Entry().Args) > 0 || r.Owner == nil {
		return r.Entry().Args
	}
	shared := r.Owner.IsHLO() // one list serves both regions of a while
	return slices.DeleteFunc(slices.Clone(r.Owner.Params), func(v *Value) bool { return v.Region != r && !shared })
}

// Last returns the last op, or nil.
func (b *Block) Last() *Op {
	if len(b.Ops) == 0 {
		return nil
	}
	return b.Ops[len(b.Ops)-1]
}

// Top returns the top-level ops of every role.
func (f *File) Top() []*Op { return f.Root.Entry().Ops }

// Ops returns all operations in text order.
func (f *File) Ops() []*Op { return f.Root.Ops() }

// Ops returns the operations in text order, nested ones included.
func (r *Region) Ops() []*Op {
	var ops []*Op
	r.Walk(func(op *Op) bool {
		ops = append(ops, op)
		return true
	})
	return ops
}

// Walk visits the operations in text order, and enters those for which visit
// returns true.
func (r *Region) Walk(visit func(*Op) bool) {
	for _, b := range r.Blocks {
		for _, op := range b.Ops {
			if op.Role == Operation && visit(op) {
				for _, inner := range op.Regions {
					inner.Walk(visit)
				}
			}
		}
	}
}

// Defined returns the op's results, then the arguments of its regions' blocks.
func (op *Op) Defined() []*Value {
	values := op.Results
	if len(op.Regions) > 0 {
		values = slices.Concat(values, op.Params)
	}
	for _, r := range op.Regions {
		for _, b := range r.Blocks {
			values = append(values, b.Args...)
		}
	}
	return values
}

// Flat yields tokens and those in their groups, but not those in regions.
func Flat(tokens []Token) iter.Seq[*Token] {
	return func(yield func(*Token) bool) { flat(tokens, yield) }
}

func flat(tokens []Token, yield func(*Token) bool) bool {
	for i := range tokens {
		if t := &tokens[i]; !yield(t) || t.Group != nil && !flat(t.Group.Tokens, yield) {
			return false
		}
	}
	return true
}

// Words yields the op's tokens and those of its blocks' labels.
func (op *Op) Words() iter.Seq[*Token] {
	return func(yield func(*Token) bool) {
		more := flat(op.Tokens, yield)
		for _, r := range op.Regions {
			for _, b := range r.Blocks {
				more = more && flat(b.Label, yield)
			}
		}
	}
}

// Uses yields the tokens that are the op's operands.
func (op *Op) Uses() iter.Seq[*Token] {
	return func(yield func(*Token) bool) {
		flat(op.Tokens, func(t *Token) bool {
			return t.Value == nil || t.Value.Op == op && t.Value.Region != nil || yield(t)
		})
	}
}

// Operands returns the values that the op uses, in the order of its types.
func (op *Op) Operands() []*Value {
	var values []*Value
	for t := range op.Uses() {
		values = append(values, t.Value)
	}
	if len(values) > 2 && op.Mnemonic() == "reduce" && op.Index("across") >= 0 {
		var lists [2][]*Value // from (%x init: %c), (%y init: %d)
		for i, v := range values {
			lists[i%2] = append(lists[i%2], v)
		}
		return append(lists[0], lists[1]...)
	}
	return values
}

// Def returns the op whose result v is, or nil.
func (v *Value) Def() *Op {
	if v.Region != nil {
		return nil
	}
	return v.Op
}

// WithNested returns the operations among ops and all that they hold, in text order.
func WithNested(ops []*Op) []*Op { return (&Region{Blocks: []*Block{{Ops: ops}}}).Ops() }
