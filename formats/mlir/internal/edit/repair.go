package edit

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/ir"
)

// repairer works on one function, after its callees.
type repairer struct {
	*Editor
	*function
	ops     []*ir.Op
	uses    map[*ir.Value]int
	fillers map[fillerKey]*ir.Value
	inserts map[*ir.Op][]*ir.Op // new ops, by the op that they go before
}

func (e *Editor) repair(fn *function) bool {
	r := &repairer{Editor: e, function: fn, uses: map[*ir.Value]int{}, fillers: map[fillerKey]*ir.Value{}, inserts: map[*ir.Op][]*ir.Op{}}
	regions := []*ir.Region{e.File.Root}
	if fn.op != nil {
		regions = fn.op.Regions
	}
	r.listOps(regions)
	for _, op := range r.ops {
		if op.IsCall() && len(op.Refs) > 0 {
			if callee := e.funcs[op.Refs[len(op.Refs)-1]]; callee != nil {
				e.updateCall(op, callee)
			}
		}
	}
	fn.freeResults = fn.freeResults && fn.op.Return() != nil // an edit may have taken it
	r.dropResults()
	idle := r.takeIdleStores()
	r.dropIdleSinks()
	for _, op := range r.ops {
		if !r.relink(op) {
			return false
		}
	}
	if r.dispatch != nil && !r.settleStores(idle) {
		return false
	}
	if len(r.inserts) > 0 {
		r.placeInserts()
		r.listOps(regions)
	}
	r.sweep()
	r.returnOrphans()
	r.dropArgs()
	r.commit()
	return r.dispatch == nil || !r.dispatch.BecameCopy()
}

func (r *repairer) listOps(regions []*ir.Region) {
	r.ops = nil
	for _, region := range regions {
		region.Walk(func(op *ir.Op) bool {
			if op.IsFunc || op.Gone {
				return false
			}
			r.ops = append(r.ops, op)
			return true
		})
	}
}

func (r *repairer) placeInserts() {
	blocks := map[*ir.Block]bool{}
	for anchor := range r.inserts {
		blocks[anchor.Block] = true
	}
	for b := range blocks {
		var ops []*ir.Op
		for _, op := range b.Ops {
			ops = append(append(ops, r.inserts[op]...), op)
		}
		b.Ops = ops
	}
}

// dropResults removes the results that the caller chose, and those that are lost.
func (r *repairer) dropResults() {
	if !r.freeResults {
		return
	}
	ret := r.op.Return()
	for i, v := range ret.Operands() {
		if v = r.resolve(v); r.results.Drop[i] {
			v.Uses = min(v.Uses, sweepable(v)) // it must not come back as an orphan
		} else if r.isLost(v) {
			r.results.Drop[i] = true
		}
	}
	ret.EditOperands(ir.ListEdit{Drop: r.results.Drop})
}

// sweepable returns 1 for a value whose definition goes with its last user, or else 0.
func sweepable(v *ir.Value) int {
	if def := v.Def(); def == nil || def.Kind == graph.Constant || def.Kind == graph.Glue || def.Kind == graph.Input {
		return 1
	}
	return 0
}

func (r *repairer) relink(op *ir.Op) bool {
	for t := range op.Uses() {
		v := r.resolve(t.Value)
		if empty := r.destination(op, t, v); empty != nil {
			v = empty
		} else if r.isLost(v) {
			if v = r.fill(v, op); v == nil {
				return false
			}
		}
		t.Value = v
		r.uses[v]++
	}
	return true
}

// isOrphan reports whether a value has lost its last user.
func (r *repairer) isOrphan(v *ir.Value) bool { return v.Uses > 0 && r.uses[v] == 0 && !v.Stray }

// sweep removes the constants and tuples that have lost their last user.
func (r *repairer) sweep() {
	for _, op := range slices.Backward(r.ops) {
		if len(op.Results) == 1 && r.isOrphan(op.Results[0]) && sweepable(op.Results[0]) > 0 && op.Mark&graph.Pinned == 0 {
			op.Gone = true
			for t := range op.Uses() {
				r.uses[t.Value]--
			}
		}
	}
}

// returnOrphans makes results of values that a compiler would now drop as dead.
func (r *repairer) returnOrphans() {
	if IsKernel(r.op) {
		r.storeOrphans()
		return
	}
	if !r.freeResults {
		return
	}
	ret, entry := r.op.Return(), r.op.Regions[0].Entry()
	for _, op := range r.ops {
		if op.Gone || op.Block != ret.Block && op.Block != entry {
			continue
		}
		for _, v := range op.Results {
			full := r.op.Name == "llvm.func" && len(ret.Operands())+len(r.results.Add) > 0
			if r.isOrphan(v) && v.Type != "" && !full {
				r.results.Add = append(r.results.Add, v)
			}
		}
	}
	for _, v := range r.results.Add {
		r.uses[v]++
	}
	ret.EditOperands(ir.ListEdit{Add: r.results.Add})
}

// dropArgs removes the arguments that have lost their last user. A cut to
// constants leaves them, for commands that pass arguments by position.
func (r *repairer) dropArgs() {
	if !r.freeArgs {
		return
	}
	for i, v := range r.op.FuncArgs() {
		if r.isOrphan(v) && r.Filler == graph.AsInput {
			r.args.Drop[i] = true
		}
	}
	r.args.Add = slices.DeleteFunc(r.args.Add, func(v *ir.Value) bool { return r.uses[v] == 0 })
}

// commit writes the new signature, layout and names.
func (r *repairer) commit() {
	if !r.args.Empty() || !r.results.Empty() {
		r.op.EditFunc(r.args, r.results)
	}
	if d := r.dispatch; d != nil {
		if r.FreeLayout(d) {
			d.DropUnused(false)
		}
		d.WriteLayout()
		d.DropLonePipeline()
	}
	for _, op := range r.ops {
		op.Respell()
	}
}
