package ir

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/source"
)

// inferTypes gives each value the type that its definition states. Where custom
// syntax leaves that to a guess, a use that states the type overrules it.
func inferTypes(f *File) {
	for _, op := range f.Ops() {
		op.typeOperands()
		for _, v := range op.Params {
			switch dialect := op.Dialect(); {
			case v.Type != "":
			case v.Init != nil && (op.signature() < 0 || dialect == "scf"):
				v.Type = v.Init.Type
			case op.Name == "scf.for" && len(op.Operands()) > 0 && IsInteger(op.Operands()[0].Type):
				v.Type = op.Operands()[0].Type
			case dialect == "scf" || dialect == "affine" || dialect == "gpu":
				v.Type = "index"
			}
		}
		if len(op.Results) == 0 {
			continue
		}
		if types, sure := op.resultTypes(); len(types) == len(op.Results) {
			for i, v := range op.Results {
				if sure || !v.sure {
					v.Type, v.sure = types[i], sure && types[i] != ""
				}
			}
		}
	}
}

// signature returns the position of the (T, ...) in ": (T, ...) -> ...", or -1.
func (op *Op) signature() int {
	for i := len(op.Tokens) - 3; i > 0; i-- {
		if op.Tokens[i].Text[0] == '(' && op.Tokens[i-1].Text == ":" && op.Tokens[i+1].Text == "->" {
			return i
		}
	}
	return -1
}

func (op *Op) typeOperands() {
	operands := op.Operands()
	if !slices.ContainsFunc(operands, func(v *Value) bool { return !v.sure }) {
		return
	}
	if i := op.signature(); i >= 0 && (op.Params == nil || op.IsHLO()) {
		setStatedTypes(operands, typesIn(op.Tokens[i:i+1]))
	} else if op.IsTerminator() || op.Dialect() == "torch" && op.Index("->") >= 0 {
		typePairs(op.Tokens[1:])
	} else if n := len(op.Tokens); n > 2 && op.Tokens[n-2].Text == ":" && isType(op.Tokens[n-1].Text) && slices.ContainsFunc(operands, isUntyped) && op.isUniform() {
		for _, v := range operands {
			v.Type = cmp.Or(v.Type, op.Tokens[n-1].Text)
		}
	}
	for _, t := range op.Tokens {
		if t.Group != nil && t.Text == "(" {
			typePairs(t.Group.Tokens)
		}
	}
}

func isUntyped(v *Value) bool { return v.Type == "" }

var uniformOp = regexp.MustCompile(`^(arith\.(add|sub|mul|div|rem|m[ai][xn]|neg|and|x?or|sh|cmp)|math\.|vector\.fma|llvm\.([fsu]?(add|sub|mul|div|rem)|and|x?or|[if]cmp)$)`)

// isUniform reports whether the one type that the op states is that of all its operands.
func (op *Op) isUniform() bool { return uniformOp.MatchString(op.Name) }

// typePairs reads "%a, %b : A, B".
func typePairs(tokens []Token) {
	var values []*Value
	for i, t := range tokens {
		if t.Value != nil {
			values = append(values, t.Value)
		} else if t.Text == ":" {
			setStatedTypes(values, typesIn(tokens[i+1:]))
			return
		}
	}
}

func setStatedTypes(values []*Value, types []string) {
	for i, v := range values {
		if len(types) == len(values) && !v.sure && types[i] != "" {
			v.Type, v.sure = types[i], true
		}
	}
}

// typesIn reads the list of types that tokens start with, in parentheses or not.
// An item that is not understood is empty.
func typesIn(tokens []Token) []string {
	if len(tokens) == 0 {
		return nil
	}
	if t := tokens[0]; t.Text[0] == '(' {
		if t.Group != nil {
			return typesIn(t.Group.Tokens)
		}
		types := Inner(t.Text)
		for i, item := range types {
			if types[i] = leadingType(item); !isType(types[i]) {
				types[i] = ""
			}
		}
		return types
	}
	var types []string
	for _, item := range SplitItems(tokens) {
		if len(item) > 1 && item[1].Text == "{" { // IREE's dynamic sizes
			item = slices.Concat(item[:1], item[2:])
		}
		switch tied := item[0].Value; {
		case len(item) > 2 && (item[1].Text == "as" || item[1].Text == "in") && isType(item[2].Text):
			types = append(types, item[2].Text)
		case tied != nil:
			types = append(types, tied.Type)
		case isType(item[0].Text):
			types = append(types, OneLine(item[0].Text))
		default:
			types = append(types, "")
		}
		if slices.ContainsFunc(item, func(t Token) bool { return t.Text == "->" }) {
			break
		}
	}
	return types
}

// leadingType cuts off the attributes that may follow a type.
func leadingType(item string) string {
	end := strings.IndexAny(item, "< {")
	if end >= 0 && item[end] == '<' {
		end = source.GroupEnd(item, end)
	}
	if end < 0 {
		return item
	}
	return item[:end]
}

func (op *Op) resultTypes() (types []string, sure bool) {
	tokens, n := op.Tokens, len(op.Results)
	if i := op.signature(); i >= 0 && (op.Generic() || op.Name != "func.constant" && op.Name != "constant") {
		if types = typesIn(tokens[i+2:]); len(types) > n {
			types = types[:n] // llvm.getelementptr goes on with an element type
		}
		return types, true
	}
	colon, arrow := lastIndex(tokens, ":"), lastIndex(tokens, "->", "=>")
	var written []string
	if colon >= 0 {
		written = typesIn(tokens[colon+1:])
	}
	if t, ok := exceptionalType(op, written); ok {
		return t, false
	}
	if arrow > colon || arrow >= 0 && op.Dialect() == "scf" {
		return typesIn(tokens[arrow+1:]), false
	}
	if to := lastIndex(tokens, "to", "into"); colon >= 0 && to > colon && to+1 < len(tokens) && isType(tokens[to+1].Text) {
		return typesIn(tokens[to+1:]), false
	}
	switch outs := op.Index("outs"); {
	case len(written) == n:
		return written, false
	case len(written) > 0:
		return slices.Repeat(written[len(written)-1:], n), false
	case outs >= 0 && outs+1 < len(tokens) && tokens[outs+1].Group != nil:
		pairs := tokens[outs+1].Group.Tokens
		return typesIn(pairs[lastIndex(pairs, ":")+1:]), false
	}
	return nil, false
}
