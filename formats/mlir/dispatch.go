package mlir

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// kindInDispatch gives the kinds under which an IREE dispatch stays a legal one: it keeps its
// export, and the ops of its interface come and go as arguments and results do.
func kindInDispatch(op *ir.Op) (graph.Kind, bool) {
	used := len(op.Results) == 1 && op.Results[0].Uses > 0
	switch {
	case used && (op.Name == hal.Subspan || op.Name == hal.ConstantLoad || hal.IsLoad(op) && isInterface(op)):
		return graph.Input, true
	case (hal.IsStore(op) || used && hal.IsWorkload(op)) && isInterface(op):
		return graph.Glue, true
	case !hal.InExecutable(op):
		return 0, false
	case hal.IsExport(op) || hal.IsExport(op.Parent()) || isSoleContent(op):
		return graph.Glue, true
	}
	return graph.Constant, used && (op.Name == "tensor.empty" || op.Name == "memref.alloc")
}

// isInterface reports whether op stands in the body of a function that has bindings, and not in a loop there.
func isInterface(op *ir.Op) bool {
	return op.Parent() != nil && op.Parent().IsFunc && hal.HasBindings(op.Parent())
}

// isSoleContent reports whether an executable would be empty without op, and so should go as a whole.
func isSoleContent(op *ir.Op) bool {
	holdsCode := func(op *ir.Op) bool {
		return op.Name == "hal.executable.variant" || op.IsModule() || op.IsFunc && len(op.Regions) > 0
	}
	return holdsCode(op) && !slices.ContainsFunc(op.Block.Ops, func(other *ir.Op) bool { return other != op && holdsCode(other) })
}

// simplifyInterface makes the way in which a dispatch gets and gives its data a plain one. Level 0
// turns to memrefs, which take the fewest words. Level 1 is for a bug that needs the dispatch's own form.
var simplifyInterface = pass("bindings", reduce.Halve, func(_ *program, e *edit.Editor, level int) ([]action, bool) {
	var actions []action
	for _, fn := range e.CalleesFirst() {
		switch d := e.Dispatch(fn); {
		case d == nil:
		case level == 0:
			actions = slices.Concat(actions, layoutEdits(e, d), countEdits(e, d), memrefEdits(e, d), storeEdits(e, d), sizeEdits(e, d))
		case level == 1:
			for _, op := range fn.Regions[0].Entry().Ops {
				if movesPart(op) {
					actions = append(actions, func() { e.Rebind(op) })
				}
			}
		}
	}
	return actions, level <= 1
})

// movesPart reports whether op loads or stores less than a whole binding, or through a view of one.
func movesPart(op *ir.Op) bool {
	values := slices.Concat(op.Results, op.Operands())
	if !hal.IsLoad(op) && !hal.IsStore(op) || len(values) < 2 {
		return false
	}
	tensor, binding := values[0], values[1]
	sizes := func(v *ir.Value) (sizes []int) {
		ir.ReplaceShaped(v.Type, func(written string, s ir.Shaped) string {
			sizes = s.Sizes
			return written
		})
		return sizes
	}
	return binding.Def() == nil || binding.Def().Name != hal.Subspan || !slices.Equal(sizes(tensor), sizes(binding))
}

// layoutEdits drop the flags, alignments and offsets of bindings, and what the layout declares in vain.
func layoutEdits(e *edit.Editor, d *hal.Dispatch) []action {
	subspans := slices.DeleteFunc(d.Func.Regions[0].Ops(), func(op *ir.Op) bool { return op.Name != hal.Subspan })
	dropping := func(ops []*ir.Op, word string) action {
		return func() {
			for _, op := range ops {
				op.DropClause(word)
			}
		}
	}
	actions := []action{dropping(subspans, "alignment"), dropping(subspans, "offset")}
	if !e.FreeLayout(d) {
		return actions
	}
	return append(actions, dropping(d.Exports, "ordinal"), func() { d.DropUnused(true) }, func() {
		dropping(subspans, "flags")()
		d.Layout.DropFlags()
	})
}

// countEdits drop the region that computes the number of workgroups, which IREE can derive.
func countEdits(e *edit.Editor, d *hal.Dispatch) []action {
	if !e.FreeLayout(d) {
		return nil // the host passes it a workload
	}
	return []action{func() {
		for _, export := range d.Exports {
			export.Gone = export.Name == hal.Config
			at := export.Index("count")
			end := slices.IndexFunc(export.Tokens, func(t ir.Token) bool { return t.Region != nil })
			if at > 0 && end > at && len(export.Regions) == 1 {
				export.Tokens, export.Regions, export.Params = slices.Delete(export.Tokens, at, end+1), nil, nil
			}
		}
	}}
}

var (
	bufferSpace   = regexp.MustCompile(`, #hal\.descriptor_type<storage_buffer>`)
	stridedLayout = regexp.MustCompile(`, strided<[^>]*>`)
)

// memrefEdits move every tensor through a memref of its own, and strip the types of memrefs.
func memrefEdits(e *edit.Editor, d *hal.Dispatch) []action {
	ops := d.Func.Regions[0].Ops()
	strip := func(part *regexp.Regexp) action {
		return func() {
			for _, op := range ops {
				for t := range op.Words() {
					t.Text = part.ReplaceAllString(t.Text, "")
				}
				for _, v := range op.Defined() {
					v.Type = part.ReplaceAllString(v.Type, "")
				}
			}
		}
	}
	actions := []action{strip(bufferSpace), func() {
		for _, op := range ops {
			if op.Name == "memref.alloc" {
				dropClause(op, "alignment")
			}
		}
	}}
	if !slices.ContainsFunc(ops, func(op *ir.Op) bool { return op.Name == "memref.subview" || op.Name == "memref.reinterpret_cast" }) {
		actions = append(actions, func() {
			strip(stridedLayout)()
			for _, op := range ops {
				if op.Name == hal.Subspan {
					op.DropClause("offset") // the type no longer has one
				}
			}
		})
	}
	moves := slices.DeleteFunc(slices.Clone(ops), func(op *ir.Op) bool { return !hal.IsLoad(op) && !hal.IsStore(op) })
	// The releases that have these ops in the flow dialect have none for memrefs.
	if d.TensorDialect != "iree_tensor_ext" || slices.ContainsFunc(moves, func(op *ir.Op) bool { return op.Parent() != d.Func || strings.Contains(op.Text(), ", #") }) {
		return actions
	}
	return append(actions, func() {
		d.TensorDialect = ""
		for _, op := range moves {
			e.Rebind(op)
		}
	})
}

// storeEdits drop stores. One stays, or all would be dead code.
func storeEdits(e *edit.Editor, d *hal.Dispatch) []action {
	stores := slices.DeleteFunc(slices.Clone(d.Func.Regions[0].Entry().Ops), func(op *ir.Op) bool { return !hal.IsStore(op) })
	var actions []action
	for _, op := range slices.Backward(stores) {
		actions = append(actions, func() {
			if slices.ContainsFunc(stores, func(other *ir.Op) bool { return other != op && !other.Gone }) {
				e.Cut(op)
			}
		})
	}
	return actions
}

// sizeEdits give a dynamic size a small value, and leave it dynamic in the types.
func sizeEdits(e *edit.Editor, d *hal.Dispatch) []action {
	var actions []action
	for _, op := range d.Func.Regions[0].Entry().Ops {
		if hal.IsWorkload(op) && len(op.Results) == 1 {
			actions = append(actions, func() {
				size := e.NewConstant("arith.constant "+d.LeastSize()+" : index", "index")
				e.Replace(op, []*ir.Op{size})
				e.Forward(op.Results[0], size.Results[0])
			})
		}
	}
	return actions
}
