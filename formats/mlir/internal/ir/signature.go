package ir

import (
	"slices"
	"strings"

	"opreduce/formats/internal/source"
)

// IsCall reports whether the op has the name of a call.
func (op *Op) IsCall() bool { return op.Mnemonic() == "call" || op.Mnemonic() == "generic_call" }

// Callee returns the function that the op calls with just its operands, or nil.
func (op *Op) Callee() *Op {
	if !op.IsCall() || len(op.Refs) == 0 {
		return nil
	}
	callee, i := op.Refs[len(op.Refs)-1], op.signature()
	if !callee.IsFunc || len(callee.Regions) == 0 || i < 0 || op.Tokens[i].Group != nil || op.operandGroup() == i {
		return nil
	}
	if n := len(op.Operands()); n != len(callee.FuncArgs()) || n != len(op.Tokens[i].Items()) {
		return nil
	}
	return callee
}

// IsTerminator reports whether the op ends its block: by its name, or because a
// block of that kind must end with a terminator.
func (op *Op) IsTerminator() bool {
	parent := op.Parent()
	if op != op.Block.Last() || len(op.Results) > 0 || parent == nil || parent.IsModule() || op.Symbol != "" {
		return false
	}
	return op.NamedAsTerminator() || len(op.Regions) == 0 && (parent.IsFunc || parent.Generic() && parent.Symbol == "")
}

// NamedAsTerminator reports whether the op's own text shows that it is a terminator.
func (op *Op) NamedAsTerminator() bool {
	return terminatorName.MatchString(op.Name) || len(op.SuccessorTokens()) > 0
}

// SuccessorTokens returns the names of the blocks that the op may branch to.
func (op *Op) SuccessorTokens() []*Token {
	var tokens []*Token
	for t := range Flat(op.Tokens) {
		if t.Text[0] == '^' {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// Terminator returns the op that ends a region of one block, or nil.
func (r *Region) Terminator() *Op {
	if last := r.Entry().Last(); len(r.Blocks) == 1 && last != nil && last.IsTerminator() {
		return last
	}
	return nil
}

// FuncArgs returns the arguments in the signature of a function that has a body.
func (op *Op) FuncArgs() []*Value {
	if op.Generic() {
		return op.Regions[0].Entry().Args
	}
	var args []*Value
	for t := range Flat(op.Tokens[op.symbolToken()+1:][:1]) {
		if t.Value != nil {
			args = append(args, t.Value)
		}
	}
	return args
}

// Return returns the op that returns from a function, if there is just one.
func (op *Op) Return() *Op {
	var found *Op
	for _, b := range op.Regions[0].Blocks {
		if last := b.Last(); last != nil && last.IsTerminator() && last.SuccessorTokens() == nil {
			if found != nil {
				return nil
			}
			found = last
		}
	}
	if found == nil || !returnName.MatchString(found.Name) {
		return nil
	}
	return found
}

// functionType returns the two lists of a generic function's type.
func (op *Op) functionType() (args, results []string, ok bool) {
	text := op.Attr("function_type")
	if body, isLLVM := strings.CutPrefix(text, "!llvm.func<"); isLLVM {
		result := leadingType(body)
		if result != "void" {
			results = []string{result}
		}
		return Inner(strings.Trim(body[len(result):], " >")), results, !strings.Contains(body, "...")
	}
	end := source.GroupEnd(text, 0)
	if end < 0 || text[0] != '(' {
		return nil, nil, false
	}
	rest, ok := strings.CutPrefix(strings.TrimSpace(text[end:]), "->")
	return Inner(text[:end]), resultItems(strings.TrimSpace(rest)), ok
}

func resultItems(text string) []string {
	if strings.HasPrefix(text, "(") {
		return Inner(text)
	}
	return []string{text}
}

func resultList(items []string) string {
	if len(items) == 1 && items[0] == leadingType(items[0]) {
		return items[0]
	}
	return "(" + strings.Join(items, ", ") + ")"
}

// FuncResults returns the result types of a function that has a body, with their
// attributes. It reports false if the signature is not one that EditFunc understands.
func (op *Op) FuncResults() ([]string, bool) {
	if op.Generic() {
		args, results, ok := op.functionType()
		return results, ok && len(args) == len(op.FuncArgs()) && op.Attr("tied_operands") == ""
	}
	i := op.symbolToken() + 1
	items := op.Tokens[i].Items()
	ok := len(items) == len(op.FuncArgs()) && !slices.ContainsFunc(items, func(item []Token) bool { return item[0].Value == nil })
	if i+2 >= len(op.Tokens) || op.Tokens[i+1].Text != "->" {
		return nil, ok
	}
	t := op.Tokens[i+2]
	return resultItems(t.Text), ok && t.Group == nil && t.Value == nil && t.Region == nil
}

// EditFunc changes a function's signature. Its body and its callers are left alone.
func (op *Op) EditFunc(args, results ListEdit) {
	op.renumberAliases(results)
	if op.Generic() {
		argTypes, resultTypes, _ := op.functionType()
		argList := "(" + strings.Join(apply(args, argTypes, typeText), ", ") + ")"
		resultTypes = apply(results, resultTypes, typeText)
		if op.Name == "llvm.func" {
			op.SetAttr("function_type", "!llvm.func<"+append(resultTypes, "void")[0]+" "+argList+">")
		} else {
			op.SetAttr("function_type", argList+" -> "+resultList(resultTypes))
		}
		op.editAttrList("arg_attrs", args)
		op.editAttrList("res_attrs", results)
		op.Regions[0].Entry().EditArgs(args)
		return
	}
	i := op.symbolToken() + 1
	if !args.Empty() {
		op.Params = slices.Concat(apply(args, op.FuncArgs(), itself), op.Params[min(len(op.FuncArgs()), len(op.Params)):])
		op.Tokens[i].SetItems(apply(args, op.Tokens[i].Items(), paramItem))
	}
	if !results.Empty() {
		old, _ := op.FuncResults()
		end := i + 1
		if end+1 < len(op.Tokens) && op.Tokens[end].Text == "->" {
			end += 2
		}
		var arrow []Token
		if types := apply(results, old, typeText); types != nil {
			arrow = []Token{spaced("->"), spaced(resultList(types))}
		}
		op.Tokens = slices.Replace(op.Tokens, i+1, end, arrow...)
	}
}

// EditArgs changes the arguments in a block's label.
func (b *Block) EditArgs(e ListEdit) {
	if e.Empty() {
		return
	}
	name, list := Token{Space: "\n" + strings.Repeat(" ", max(indentOf(b.Region.Owner.Space), 0)), Text: "^bb0"}, Token{Text: "()"}
	if b.Label != nil {
		name = b.Label[0]
	} else if slices.ContainsFunc(b.Region.Blocks[1:], func(other *Block) bool { return other.Label[0].Text == name.Text }) {
		name.Text = "^entry"
	}
	if len(b.Label) > 2 {
		list = b.Label[1]
	}
	list.SetItems(apply(e, list.Items(), paramItem))
	switch b.Args = apply(e, b.Args, itself); {
	case b.Args != nil:
		b.Label = []Token{name, list, {Text: ":"}}
	case b == b.Region.Entry():
		b.Label = nil
	default:
		b.Label = []Token{name, {Text: ":"}}
	}
}
