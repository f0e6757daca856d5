package dims

import (
	"slices"

	"opreduce/formats/mlir/internal/ir"
)

// spell finds the value behind each type that is written in an op. Where a type is
// written once for each value that has it, they pair off in order. Otherwise one
// spelling serves several values, which must then stay alike.
func (d *Description) spell(op *ir.Op) {
	own, rest := typeTokens(op)
	for v, t := range own {
		d.later(func() bool {
			slots := d.slots(v)
			t.Text = d.retype(t.Text, &slots)
			return true
		})
	}
	d.slots(op.Defined()...)
	var written []slot
	count := map[string]int{}
	for _, t := range rest {
		ir.ReplaceShaped(t.Text, func(text string, s ir.Shaped) string {
			written = append(written, slot{written: text, shaped: s})
			count[text]++
			return text
		})
	}
	slots := d.signature(op, rest)
	if l, ok := op.Literal(); ok && len(slots) > 0 {
		d.resizeLiteral(l, slots[0])
	}
	alike := map[string][]slot{}
	for _, s := range slots {
		alike[s.written] = append(alike[s.written], s)
	}
	for text, group := range alike {
		if count[text] > 0 && count[text] != len(group) {
			d.tieAlike(group)
		}
	}
	for i, w := range written {
		group := alike[w.written]
		if len(group) > 0 {
			written[i].axes = group[0].axes
		} else if j := slices.IndexFunc(slots, func(s slot) bool { return slices.Equal(s.shaped.Sizes, w.shaped.Sizes) }); j >= 0 && !op.IsFunc {
			written[i].axes = slots[j].axes // another view of that value, as the tensor in a torch literal is
		}
		if len(group) > 1 {
			alike[w.written] = group[1:]
		}
	}
	d.later(func() bool {
		for _, t := range rest {
			t.Text = d.retype(t.Text, &written)
		}
		return !slices.ContainsFunc(slots, func(s slot) bool { return needsRank(s.shaped) && d.Drops(s.axes) })
	})
}

// needsRank reports whether a type has a layout, or a syntax, that may depend on its rank.
func needsRank(s ir.Shaped) bool {
	if s.Kind == "memref" {
		s.Rest = memorySpaceOrStrides.ReplaceAllString(s.Rest, "")
	}
	return s.Rest != "" || s.Kind[0] == '!' && !s.IsTorch()
}

// typeTokens returns the tokens that follow "%argument:", and the other tokens that
// may hold the type of a value.
func typeTokens(op *ir.Op) (own map[*ir.Value]*ir.Token, rest []*ir.Token) {
	own = map[*ir.Value]*ir.Token{}
	_, hasLiteral := op.Literal()
	var before [2]*ir.Token
	for t := range op.Words() {
		if arg := before[0]; arg != nil && arg.Value != nil && arg.Value.Op == op && before[1].Text == ":" && arg.Value.Type == t.Text {
			own[arg.Value] = t
		} else if !ir.IsDict(*t) || hasLiteral || op.Symbol != "" {
			rest = append(rest, t)
		}
		before = [2]*ir.Token{before[1], t}
	}
	return own, rest
}

// signature returns the slots that the op's types can stand for, in their usual order.
func (d *Description) signature(op *ir.Op, tokens []*ir.Token) []slot {
	var slots []slot
	switch {
	case op.IsFunc && len(op.Regions) > 0:
		slots = d.slots(returned(op)...)
		if d.ops[op] = slices.Concat(d.slots(op.FuncArgs()...), slots); op.Generic() {
			slots = d.ops[op]
		}
	case op.Symbol != "":
		for _, t := range tokens {
			slots = append(slots, d.newSlots(t.Text)...)
		}
		d.ops[op] = slots
		d.tieAlike(slots)
	default:
		slots = d.slots(slices.Concat(op.Operands(), op.Results)...)
		d.ops[op] = slots
	}
	return slots
}

// returned gives the operands of a function's first return.
func returned(fn *ir.Op) []*ir.Value {
	for _, b := range fn.Regions[0].Blocks {
		if end := b.Last(); end != nil && end.IsTerminator() && end.SuccessorTokens() == nil {
			return end.Operands()
		}
	}
	return nil
}
