package ir

import "slices"

// A Cloner copies ops. It maps each value to its copy; values that the caller has
// not entered, and that are defined outside the ops, stay as they are.
type Cloner map[*Value]*Value

// Ops copies ops into a block, without adding them to its list.
func (c Cloner) Ops(ops []*Op, into *Block) []*Op {
	copies := c.ops(ops, into)
	for _, op := range WithNested(copies) {
		for t := range op.Words() {
			t.Value = c.Value(t.Value)
		}
		for _, v := range op.Params {
			v.Init = c.Value(v.Init)
		}
	}
	return copies
}

// Value returns the copy of v, or v.
func (c Cloner) Value(v *Value) *Value {
	if twin := c[v]; twin != nil {
		return twin
	}
	return v
}

func (c Cloner) ops(ops []*Op, into *Block) []*Op {
	var copies []*Op
	for _, old := range ops {
		op := new(*old)
		op.Block, op.Regions = into, nil
		op.Tokens = c.tokens(old.Tokens, op)
		op.Results, op.Params = c.values(old.Results, op, nil), c.values(old.Params, op, nil)
		for _, v := range op.Params {
			v.Region = op.Regions[slices.Index(old.Regions, v.Region)]
		}
		copies = append(copies, op)
	}
	return copies
}

func (c Cloner) values(values []*Value, op *Op, r *Region) []*Value {
	var copies []*Value
	for _, old := range values {
		v := new(*old)
		if v.Op, c[old] = op, v; r != nil {
			v.Region = r
		}
		copies = append(copies, v)
	}
	return copies
}

func (c Cloner) tokens(tokens []Token, op *Op) []Token {
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		if t.Group != nil {
			tokens[i].Group = &Group{c.tokens(t.Group.Tokens, op), t.Group.Close}
		}
		if t.Region == nil {
			continue
		}
		r := &Region{Close: t.Region.Close, Owner: op, Captures: t.Region.Captures}
		for _, old := range t.Region.Blocks {
			b := &Block{Label: c.tokens(old.Label, op), Args: c.values(old.Args, op, r), Region: r}
			b.Ops = c.ops(old.Ops, b)
			r.Blocks = append(r.Blocks, b)
		}
		tokens[i].Region, op.Regions = r, append(op.Regions, r)
	}
	return tokens
}
