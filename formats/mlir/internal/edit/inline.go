package edit

import (
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/ir"
)

// CanHoist reports whether the ops of r can move into the block of r's owner.
func CanHoist(r *ir.Region) bool {
	op := r.Owner
	if op == nil || op.Func() == nil || len(r.Blocks) > 1 || op.IsTerminator() {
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
	unused := fn.IsPrivate()
	bodies := map[*ir.Op][]*ir.Op{}
	for _, call := range e.referrers[fn] {
		if call.Gone || call.Callee() != fn || len(call.Results) != len(fn.Return().Operands()) {
			unused = unused && call.Gone
			continue
		}
		cloner, operands := ir.Cloner{}, call.Operands()
		for i, arg := range fn.FuncArgs() {
			cloner[arg] = operands[i]
		}
		ops := cloner.Ops(fn.Regions[0].Entry().Ops, call.Block)
		ret := ops[len(ops)-1]
		for i, v := range ret.Operands() {
			if v = e.resolve(v); v.Def() != nil {
				v.Origin = call.Results[i].Origin
			}
			e.Forward(call.Results[i], v)
		}
		bodies[call] = ops[:len(ops)-1]
	}
	for _, call := range e.referrers[fn] {
		if ops, ok := bodies[call]; ok {
			e.replace(call, ops)
		}
	}
	fn.Gone = unused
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
	e.replace(op, ops)
}

// replace puts ops in the place of old.
func (e *Editor) replace(old *ir.Op, ops []*ir.Op) {
	for _, v := range old.Defined() {
		e.lost[v] = true
	}
	e.adopt(old.Block, ops, lineStart(old.Space))
	if i := slices.Index(old.Block.Ops, old); i >= 0 {
		old.Block.Ops = slices.Replace(old.Block.Ops, i, i+1, ops...)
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

// Promote makes the ops of r the body of the function that holds it, and cuts the
// functions that they do not need.
func (e *Editor) Promote(r *ir.Region) {
	fn, ops := r.Owner.Func(), r.Entry().Ops
	body, ret := fn.Regions[0], fn.Return()
	if r.Terminator() != nil {
		ops = ops[:len(ops)-1]
	}
	e.adopt(body.Entry(), ops, lineStart(ret.Space))
	r.Entry().Ops = nil
	for _, op := range body.Ops() {
		for _, v := range op.Defined() {
			e.lost[v] = true
		}
	}
	ret.Block = body.Entry()
	body.Entry().Ops, body.Blocks = append(ops, ret), body.Blocks[:1]
	for i := range ret.Operands() {
		e.DropResult(fn, i)
	}

	needed := map[*ir.Op]bool{fn: true}
	for work := []*ir.Op{fn}; len(work) > 0; work = work[1:] {
		for _, op := range ir.WithNested(work[:1]) {
			for _, symbol := range op.Refs {
				if !needed[symbol] {
					needed[symbol], work = true, append(work, symbol)
				}
			}
		}
	}
	for _, op := range fn.Block.Ops {
		if op.IsFunc && op.Kind == graph.Symbol && !needed[op] {
			e.Cut(op)
		}
	}
}
