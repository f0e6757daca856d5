package ir

import (
	"slices"
	"strings"
)

func (op *Op) operandGroup() int {
	return slices.IndexFunc(op.Tokens, func(t Token) bool { return t.Text[0] == '(' })
}

// EditOperands changes the operands of an op that has a function type, or that
// ends with "%a, %b : A, B".
func (op *Op) EditOperands(e ListEdit) {
	if e.Empty() {
		return
	}
	if i := op.signature(); i >= 0 {
		op.Tokens[i].SetItems(apply(e, op.Tokens[i].Items(), typeItem))
		if list := op.operandGroup(); list < i {
			op.Tokens[list].SetItems(apply(e, op.Tokens[list].Items(), useItem))
		} else {
			op.Tokens = slices.Concat(op.Tokens[:1], JoinItems(" ", apply(e, SplitItems(op.Tokens[1:i-1]), useItem)), op.Tokens[i-1:])
		}
		op.editAttrList("arg_attrs", e)
		return
	}
	end := len(op.Tokens)
	if IsLocation(op.Tokens[end-1]) {
		end--
	}
	start := slices.IndexFunc(op.Tokens, func(t Token) bool { return t.Value != nil })
	if start < 0 {
		start = end
	}
	op.Tokens = slices.Replace(op.Tokens, start, end, EditPairs(" ", op.Tokens[start:end], e)...)
}

// HasFunctionType reports whether the op ends with ": (T, ...) -> ...".
func (op *Op) HasFunctionType() bool { return op.signature() >= 0 }

// DropOperandTypes removes types from the first list of ": (T, ...) -> ...".
func (op *Op) DropOperandTypes(e ListEdit) {
	if i := op.signature(); i >= 0 {
		op.Tokens[i].DropItems(e)
	}
}

// EditPairs changes a list of the form "%a, %b : A, B".
func EditPairs(space string, tokens []Token, e ListEdit) []Token {
	values, types := tokens, []Token(nil)
	if colon := lastIndex(tokens, ":"); colon >= 0 {
		values, types = tokens[:colon], tokens[colon+1:]
	}
	out := JoinItems(space, apply(e, SplitItems(values), useItem))
	if types = JoinItems(" ", apply(e, SplitItems(types), typeItem)); out == nil || types == nil {
		return out
	}
	return slices.Concat(out, []Token{spaced(":")}, types)
}

// EditResults changes the results of an op whose types follow an arrow or a colon.
func (op *Op) EditResults(e ListEdit) {
	if e.Empty() {
		return
	}
	op.SetResults(apply(e, op.Results, itself))
	op.editAttrList("res_attrs", e)
	i := lastIndex(op.Tokens, "->")
	if i >= 0 && i+1 < len(op.Tokens) {
		types := apply(e, resultItems(Text(op.Tokens[i+1:i+2])), typeText)
		switch {
		case op.signature() >= 0:
			op.Tokens[i+1] = spaced(resultList(types))
		case types == nil:
			op.Tokens = slices.Delete(op.Tokens, i, i+2)
		default:
			op.Tokens[i+1] = spaced("(" + strings.Join(types, ", ") + ")")
		}
	} else if i = lastIndex(op.Tokens, ":"); i >= 0 {
		end := i + 1
		for end < len(op.Tokens) && (isType(op.Tokens[end].Text) || op.Tokens[end].Text == ",") {
			end++
		}
		types := JoinItems(" ", apply(e, SplitItems(op.Tokens[i+1:end]), typeItem))
		if types != nil {
			i++
		}
		op.Tokens = slices.Replace(op.Tokens, i, end, types...)
	}
}

// NewOp parses an op that has no regions. Its operands are given in text order.
func NewOp(text string, operands ...*Value) *Op {
	p := &parser{scanner: scanner{text}}
	op := p.op(&Block{Region: &Region{}}, "")
	for t := range Flat(op.Tokens) {
		if t.Text[0] == '%' {
			t.Value, operands = operands[0], operands[1:]
		}
	}
	return op
}
