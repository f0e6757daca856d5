package ir

import "slices"

// Clause returns the brackets of a "word(...)" in custom syntax, or nil.
func (op *Op) Clause(word string) *Token {
	if i := op.Index(word); i > 0 && i+1 < len(op.Tokens) && op.Tokens[i+1].Text[0] == '(' {
		return &op.Tokens[i+1]
	}
	return nil
}

// DropClause removes a "word(...)", if the op has it.
func (op *Op) DropClause(word string) {
	if i := op.Index(word); op.Clause(word) != nil {
		op.Tokens = slices.Delete(op.Tokens, i, i+2)
	}
}

// SliceLists returns the offsets, sizes and strides of an op that takes a part of a tensor
// or buffer in custom syntax, or nil.
func (op *Op) SliceLists() []*Token {
	var lists []*Token
	for i := range op.Tokens {
		if op.Tokens[i].Text[0] == '[' {
			lists = append(lists, &op.Tokens[i])
		}
	}
	if len(lists) != 3 {
		return nil
	}
	return lists
}
