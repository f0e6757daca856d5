package edit

import (
	"regexp"
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

// A Triton kernel cannot return anything. So a value that has lost its last user goes to a
// sink: a store through a pointer that is an argument. A sink comes and goes as a result does.

// IsKernel reports whether op is a Triton function that the host launches.
func IsKernel(op *ir.Op) bool {
	return op != nil && op.Name == "tt.func" && len(op.Regions) > 0 && !op.IsPrivate()
}

// IsSink reports whether op only keeps a computed value alive. The ops before it must have their Kind.
func IsSink(op *ir.Op) bool {
	if op.Name != "tt.store" || !IsKernel(op.Func()) {
		return false
	}
	operands := op.Operands()
	return len(operands) == 2 && slices.Contains(op.Func().FuncArgs(), operands[0]) &&
		operands[1].Def() != nil && operands[1].Def().Kind == graph.Compute
}

// DropSink removes a sink, and leaves its value without a user.
func (e *Editor) DropSink(sink *ir.Op) {
	sink.Operands()[1].Uses = 0
	e.Cut(sink)
}

// dropIdleSinks removes the sinks whose values are lost. If nothing else is left to hold
// the bug, they stay, since it may be in a store.
func (r *repairer) dropIdleSinks() {
	if !IsKernel(r.op) || !slices.ContainsFunc(r.ops, func(op *ir.Op) bool { return op.Kind == graph.Compute && len(op.Results) > 0 }) {
		return
	}
	r.ops = slices.DeleteFunc(r.ops, func(op *ir.Op) bool {
		op.Gone = op.Name == "tt.store" && op.Kind == graph.Glue && op.Mark&graph.Pinned == 0 && r.isLost(r.resolve(op.Operands()[1]))
		return op.Gone
	})
}

// addressing holds the ops with which kernels compute addresses and masks.
var addressing = source.Set(`tt.addptr tt.splat tt.broadcast tt.expand_dims tt.make_range tt.get_program_id tt.get_num_programs
	ttg.convert_layout arith.addi arith.subi arith.muli arith.divsi arith.remsi arith.minsi arith.extsi arith.constant
	arith.cmpi arith.andi arith.ori`)

var pointersOrMask = regexp.MustCompile(`!tt\.ptr|(^|x)i1\b`)

// sweepAddresses removes the pointers and masks that have lost their last user, with the arithmetic that only they needed.
func (r *repairer) sweepAddresses() {
	unneeded := map[*ir.Value]bool{}
	for _, op := range slices.Backward(r.ops) {
		if op.Gone || len(op.Results) != 1 || !addressing[op.Name] || op.Mark&graph.Pinned != 0 {
			continue
		}
		if v := op.Results[0]; r.isOrphan(v) && (unneeded[v] || pointersOrMask.MatchString(v.Type)) {
			op.Gone = true
			for t := range op.Uses() {
				r.uses[t.Value]--
				unneeded[t.Value] = true
			}
		}
	}
}

// storeOrphans gives a sink to each value that a compiler would now drop as dead.
func (r *repairer) storeOrphans() {
	r.sweepAddresses()
	for _, op := range slices.Clone(r.ops) {
		if op.Gone || !r.mayStoreAfter(op) {
			continue
		}
		for _, v := range slices.Backward(op.Results) {
			if t := pointerTo(v.Type); t != "" && r.isOrphan(v) {
				r.addSink(op, r.pointerArg(t), v)
			}
		}
	}
}

// mayStoreAfter is false inside a reduction's body, for one.
func (r *repairer) mayStoreAfter(op *ir.Op) bool {
	for op = op.Parent(); op != r.op; op = op.Parent() {
		if op.Dialect() != "scf" {
			return false
		}
	}
	return r.freeArgs
}

// pointerTo returns the type of the pointers that a value can be stored through, or "".
func pointerTo(t string) string {
	s, isShaped := ir.ParseShaped(t)
	if !isShaped {
		s.Element = t
	}
	if isShaped && s.Kind != "tensor" || !ir.IsFloat(s.Element) && !ir.IsInteger(s.Element) {
		return ""
	}
	if s.Element = "!tt.ptr<" + s.Element + ">"; isShaped {
		return s.String()
	}
	return s.Element
}

func (r *repairer) pointerArg(t string) *ir.Value {
	for i, arg := range slices.Concat(r.op.FuncArgs(), r.args.Add) {
		if arg.Type == t && !r.args.Drop[i] && !r.isLost(arg) {
			return arg
		}
	}
	arg := &ir.Value{Name: r.freshName("%arg"), Type: t, Op: r.op, Region: r.op.Regions[0], Origin: graph.None}
	r.args.Add = append(r.args.Add, arg)
	return arg
}

func (r *repairer) addSink(after *ir.Op, pointer, v *ir.Value) {
	text := "tt.store %p, %v : " + pointer.Type
	if r.op.Generic() {
		text = `"tt.store"(%p, %v) : (` + pointer.Type + ", " + v.Type + ") -> ()"
	}
	sink, b := ir.NewOp(text, pointer, v), after.Block
	sink.Space, sink.Block, sink.Kind = lineStart(after.Space), b, graph.Glue
	b.Ops = slices.Insert(b.Ops, slices.Index(b.Ops, after)+1, sink)
	r.ops = append(r.ops, sink)
	r.uses[pointer]++
	r.uses[v]++
}
