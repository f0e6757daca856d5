package edit

import (
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// In an IREE dispatch, a load from a binding does the work of an argument, and a store that of a result.

// Dispatch returns the dispatch that a function is, or nil.
func (e *Editor) Dispatch(fn *ir.Op) *hal.Dispatch {
	if e.funcs[fn] == nil {
		return nil
	}
	return e.funcs[fn].dispatch
}

// FreeLayout reports whether a dispatch's layout may change: no host code passes it buffers by position.
func (e *Editor) FreeLayout(d *hal.Dispatch) bool {
	return !slices.ContainsFunc(d.Exports, func(export *ir.Op) bool {
		return slices.ContainsFunc(e.referrers[export], func(op *ir.Op) bool { return !isGone(op) })
	})
}

func isGone(op *ir.Op) bool { return op != nil && (op.Gone || isGone(op.Parent())) }

// Rebind replaces a load or a store by one of a whole new binding.
func (e *Editor) Rebind(op *ir.Op) {
	if hal.IsStore(op) {
		e.rebound[op] = op.Mark&graph.Pinned == 0
	} else {
		e.Cut(op)
	}
}

// cutExports cuts the exports of the functions that are gone.
func (e *Editor) cutExports() {
	for _, fn := range e.order {
		for _, export := range hal.ExportsOf(fn.op) {
			export.Gone = export.Gone || fn.op.Gone
		}
	}
}

// asLoadable returns the type of a tensor that a dispatch can load and store. IREE keeps booleans as bytes.
func asLoadable(d *hal.Dispatch, t string) (ir.Shaped, bool) {
	s, ok := ir.ParseShaped(t)
	return s, ok && s.Kind == "tensor" && s.Element != "i1" && (s.Rest == "" || d.TensorDialect != "")
}

// canFillInDispatch is canFill for a user in a dispatch.
func (e *Editor) canFillInDispatch(d *hal.Dispatch, v *ir.Value, user *ir.Op) bool {
	s, isShaped := ir.ParseShaped(v.Type)
	_, isLoadable := asLoadable(d, v.Type)
	switch {
	case v.Op.Kind == graph.Constant && (isShaped || v.Type == "index"):
		return false // a binding takes more ops, and an index may be a size
	case e.Filler == graph.AsInput && (isLoadable || hal.CanBind(v.Type)):
		return true
	}
	return s.Kind != "memref" && e.constantText(v.Type, user) != ""
}

// fromBindings returns a new input of the dispatch that stands in for v, or nil.
func (r *repairer) fromBindings(v *ir.Value, anchor *ir.Op) *ir.Value {
	d := r.dispatch
	if d == nil || r.Filler != graph.AsInput || anchor.Parent() != d.Func {
		return nil
	}
	if tensor, ok := asLoadable(d, v.Type); ok {
		sizes, t := r.sizesOf(v, anchor), d.BindingType(tensor, "readonly")
		return r.insert(anchor, d.LoadText(tensor, t), v.Type, sizes, r.subspan(t, sizes, anchor))
	}
	switch def := v.Def(); {
	case hal.CanBind(v.Type):
		return r.subspan(v.Type, r.sizesOf(v, anchor), anchor)
	case v.Type == "index" && def != nil && def.Kind == graph.Compute && def.Parent() == d.Func:
		return r.loadConstant(anchor)
	}
	return nil
}

// subspan takes a new binding. If the layout is fixed it takes the last, which is where IREE puts results.
func (r *repairer) subspan(t string, sizes []*ir.Value, anchor *ir.Op) *ir.Value {
	d := r.dispatch
	binding := len(d.Layout.Bindings) - 1
	if r.FreeLayout(d) || binding < 0 {
		binding = d.Layout.AddBinding()
	}
	return r.insert(anchor, d.SubspanText(binding, t), t, sizes)
}

func (r *repairer) loadConstant(anchor *ir.Op) *ir.Value {
	d := r.dispatch
	switch {
	case r.FreeLayout(d):
		return r.insert(anchor, d.ConstantText(d.Layout.AddConstant()), "index", nil)
	case d.Layout.Constants > 0:
		return r.insert(anchor, d.ConstantText(0), "index", nil)
	}
	return r.insert(anchor, "arith.constant 1 : index", "index", nil)
}

// insert puts a new op before anchor, and returns its result if t is not empty. The
// operands come first in its text, and then the sizes, as often as it needs them.
func (r *repairer) insert(anchor *ir.Op, text, t string, sizes []*ir.Value, operands ...*ir.Value) *ir.Value {
	op := ir.NewOp(text, slices.Concat(operands, sizes, sizes)...)
	for use := range op.Uses() {
		r.uses[use.Value]++
	}
	r.insertBefore(anchor, op)
	if op.Kind = graph.Glue; t == "" {
		return nil
	}
	op.SetResults([]*ir.Value{{Name: r.freshName("%"), Type: t, Origin: graph.None, Uses: 1}})
	return op.Results[0]
}

// sizesOf returns a value for each dynamic size of v. Where the text does not show them, any size will compile.
func (r *repairer) sizesOf(v *ir.Value, anchor *ir.Op) []*ir.Value {
	count := hal.DynamicSizes(v.Type)
	if count == 0 {
		return nil
	}
	sizes := statedSizes(v, count)
	for i, size := range sizes {
		if sizes[i] = r.resolve(size); r.isLost(sizes[i]) {
			sizes[i] = r.fill(sizes[i], anchor)
		}
	}
	visible := func(size *ir.Value) bool { return size != nil && size.Def() != nil && size.Def().Block == anchor.Block }
	if sizes != nil && !slices.ContainsFunc(sizes, func(size *ir.Value) bool { return !visible(size) }) {
		return sizes
	}
	for _, op := range anchor.Block.Ops[:max(slices.Index(anchor.Block.Ops, anchor), 0)] {
		if hal.IsWorkload(op) && len(op.Results) == 1 {
			return slices.Repeat(op.Results, count)
		}
	}
	return slices.Repeat([]*ir.Value{r.loadConstant(anchor)}, count)
}

// statedSizes follows v back to an op that gives its dynamic sizes as operands, or returns nil.
func statedSizes(v *ir.Value, count int) []*ir.Value {
	const reach = 64 // an invalid input may have a cycle
	for range reach {
		def := v.Def()
		if def == nil {
			return nil
		}
		operands := def.Operands()
		if lists := def.SliceLists(); lists != nil && !strings.Contains(def.Name, "insert") {
			operands = nil
			for _, item := range lists[1].Items() {
				if item[0].Value != nil {
					operands = append(operands, item[0].Value)
				}
			}
		}
		if last := operands[max(len(operands)-count, 0):]; len(last) == count && !slices.ContainsFunc(last, func(v *ir.Value) bool { return v.Type != "index" }) {
			return last
		}
		// The last operand of a structured op has the shape of its result.
		if len(operands) == 0 || hal.DynamicSizes(operands[len(operands)-1].Type) != count {
			return nil
		}
		v = operands[len(operands)-1]
	}
	return nil
}

// destination returns an empty tensor for a use in "outs" that would otherwise read an input, or nil.
// IREE cannot bufferize an op that writes into one binding and is stored to another.
func (r *repairer) destination(op *ir.Op, use *ir.Token, v *ir.Value) *ir.Value {
	if r.dispatch == nil || !strings.HasPrefix(v.Type, "tensor<") {
		return nil
	}
	outs := op.Clause("outs")
	becomesInput := r.isLost(v) || v != use.Value && v.Def() != nil && v.Def().Kind == graph.Input
	if outs == nil || outs.Group == nil || !becomesInput {
		return nil
	}
	for t := range ir.Flat(outs.Group.Tokens) {
		if anchor := outermost(op); t == use {
			return r.insert(anchor, hal.EmptyText(v.Type), v.Type, r.sizesOf(use.Value, anchor))
		}
	}
	return nil
}

// takeIdleStores takes the stores whose values are lost out of the ops to relink.
func (r *repairer) takeIdleStores() (idle []*ir.Op) {
	if r.dispatch == nil {
		return nil
	}
	r.ops = slices.DeleteFunc(r.ops, func(op *ir.Op) bool {
		if !hal.IsStore(op) || op.Parent() != r.op || op.Mark&graph.Pinned != 0 {
			return false
		}
		if v := r.resolve(op.Operands()[0]); r.isLost(v) && v.Def() != nil && v.Def().Kind != graph.Input && r.upstream(v) == nil {
			op.Gone, idle = true, append(idle, op)
		}
		return op.Gone
	})
	return idle
}

// settleStores lets values that have lost their last user take the place of the idle stores.
// It adds no further ones, since IREE cannot compile a dispatch of unrelated parts.
func (r *repairer) settleStores(idle []*ir.Op) bool {
	stores := 0
	for _, op := range r.ops {
		if hal.IsStore(op) {
			stores++
		}
		if r.rebound[op] && op.Parent() == r.op && r.store(op.Operands()[0], op) {
			op.Gone = true
			for use := range op.Uses() {
				r.uses[use.Value]--
			}
		}
	}
	if idle == nil {
		return true
	}
	var orphans []*ir.Value
	for _, op := range slices.Backward(r.ops) {
		if op.Parent() == r.op && op.Kind == graph.Compute {
			orphans = append(orphans, slices.DeleteFunc(slices.Clone(op.Results), func(v *ir.Value) bool { return !r.isOrphan(v) })...)
		}
	}
	slices.SortStableFunc(orphans, func(a, b *ir.Value) int { return dullness(a.Op) - dullness(b.Op) })
	room := len(idle)
	for _, v := range orphans {
		if room > 0 && r.store(v, idle[0].Block.Last()) {
			room, stores = room-1, stores+1
		}
	}
	if stores > 0 {
		return true
	}
	idle[0].Gone, r.ops = false, append(r.ops, idle[0]) // the bug may be in the store itself
	return r.relink(idle[0])
}

// dullness is low for an op that is likely to hold the bug.
func dullness(op *ir.Op) int {
	switch {
	case op.Mark != 0:
		return 0
	case op.Name == "linalg.fill":
		return 2
	}
	return 1
}

// store writes v to a new binding before anchor, if its type allows.
func (r *repairer) store(v *ir.Value, anchor *ir.Op) bool {
	tensor, ok := asLoadable(r.dispatch, v.Type)
	if ok {
		sizes, t := r.sizesOf(v, anchor), r.dispatch.BindingType(tensor, "writeonly")
		r.insert(anchor, r.dispatch.StoreText(tensor, t), "", sizes, v, r.subspan(t, sizes, anchor))
	}
	return ok
}
