package edit

import (
	"slices"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

// The ops in these dialects' regions are valid nowhere else.
var boundDialects = source.Set("transform pdl tt ttg")

// CanHoist reports whether the ops of r can move into the block of r's owner.
func CanHoist(r *ir.Region) bool {
	op := r.Owner
	if op == nil || op.Func() == nil || len(r.Blocks) > 1 || op.IsTerminator() || boundDialects[op.Dialect()] {
		return false
	}
	return len(r.Entry().Ops) > 1 || len(r.Entry().Ops) == 1 && r.Terminator() == nil
}

// CanInline reports whether a function's body can replace a call.
func CanInline(fn *ir.Op) bool {
	return len(fn.Regions[0].Blocks) == 1 && fn.Return() != nil &&
		!slices.ContainsFunc(fn.Regions[0].Ops(), func(op *ir.Op) bool { return slices.Contains(op.Refs, fn) })
}

// InlineCalls replaces every call of a function by its body, and removes the
// function if it is private and nothing else names it.
func (e *Editor) InlineCalls(fn *ir.Op) {
	calls := slices.DeleteFunc(slices.Clone(e.referrers[fn]), func(call *ir.Op) bool {
		return call.Callee() != fn || len(call.Results) != len(fn.Return().Operands())
	})
	fn.Gone = fn.IsPrivate() && len(calls) == len(e.referrers[fn])
	if len(calls) > 1 || !fn.Gone {
		e.settle(fn.Regions[0])
	}
	for i, call := range calls {
		ops, args := fn.Regions[0].Entry().Ops, fn.FuncArgs()
		cloner, operands := ir.Cloner{}, call.Operands()
		if fn.Gone && i == len(calls)-1 {
			fn.Regions[0].Entry().Ops = nil // the last call takes the ops themselves
			for i, arg := range args {
				e.Forward(arg, operands[i])
			}
		} else {
			for i, arg := range args {
				cloner[arg] = operands[i]
			}
			ops = cloner.Ops(ops, call.Block)
			for _, op := range ir.WithNested(ops) {
				for _, symbol := range op.Refs {
					e.referrers[symbol] = append(e.referrers[symbol], op)
				}
			}
		}
		for i, v := range ops[len(ops)-1].Operands() {
			if v.Def() != nil && !slices.Contains(operands, v) {
				v.Origin = call.Results[i].Origin
			}
			e.Forward(call.Results[i], v)
		}
		e.Replace(call, ops[:len(ops)-1])
	}
}

// Hoist replaces an op by the ops of one of its regions. Loop-carried values start
// from their initial ones, and other arguments are lost.
func (e *Editor) Hoist(r *ir.Region) {
	op, args := r.Owner, r.Args()
	operands, ops := op.Operands(), r.Entry().Ops
	carried := min(len(op.Results), len(args), len(operands))
	for i, arg := range args {
		init := arg.Init
		if back := len(args) - i; op.Generic() && back <= carried {
			init = operands[len(operands)-back]
		}
		if init != nil && init.Type == arg.Type && len(args)-i <= carried {
			e.Forward(arg, init)
		}
	}
	if end := r.Terminator(); end != nil {
		ops = ops[:len(ops)-1]
		for i, v := range end.Operands() {
			if i < len(op.Results) && v.Type == op.Results[i].Type {
				e.Forward(op.Results[i], v)
			}
		}
	}
	e.Replace(op, ops)
}

// Replace replaces old by ops.
func (e *Editor) Replace(old *ir.Op, ops []*ir.Op) {
	for _, v := range old.Defined() {
		e.lost[v] = true
	}
	e.adopt(old.Block, ops, lineStart(old.Space))
	e.splices[old] = ops
}

// settle makes the replacements in a region.
func (e *Editor) settle(r *ir.Region) {
	for _, b := range r.Blocks {
		ops := b.Ops
		b.Ops = nil
		e.splice(b, ops)
	}
}

func (e *Editor) splice(b *ir.Block, ops []*ir.Op) {
	for _, op := range ops {
		if replacement, ok := e.splices[op]; ok {
			e.splice(b, replacement)
			continue
		}
		for _, r := range op.Regions {
			e.settle(r)
		}
		for t := range op.Uses() {
			t.Value = e.resolve(t.Value)
		}
		op.Block, b.Ops = b, append(b.Ops, op)
	}
}

// adopt prepares ops for a block further out, where their names might be taken.
func (e *Editor) adopt(b *ir.Block, ops []*ir.Op, space string) {
	for _, op := range ops {
		op.Block, op.Space = b, space
		if strings.HasSuffix(op.Name, ".index") && strings.Contains(op.Name, "linalg") {
			op.Gone = true // it means nothing outside its loop nest
		}
	}
	for _, op := range ir.WithNested(ops) {
		names := map[string]string{}
		for _, v := range op.Defined() {
			if base := ir.BaseName(v.Name); names[base] == "" || v.Region != nil {
				names[base] = e.freshName("%")
			}
			v.Name = names[ir.BaseName(v.Name)]
		}
		op.SetResults(op.Results)
		if fn := b.Region.Owner; op.Name == "call" && (op.Block != b || fn == nil || !fn.IsFunc) {
			op.Tokens[0].Text, op.Name = "func.call", "func.call" // the short name needs a function right around it
		}
	}
}
