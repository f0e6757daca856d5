package dims

import (
	"math/bits"
	"slices"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/ir"
)

// smallestDot is the shortest axis that Triton's front end has always allowed in a matrix product.
const smallestDot = 16

func inTriton(op *ir.Op) bool {
	return op.Name == "tt.func" || op.Func() != nil && op.Func().Name == "tt.func"
}

// tritonBlocks keeps what Triton asks of every tensor: it has an axis, and its sizes are powers
// of two. Only blocked layouts suit any shape; the others, and shared memory, are made for one.
func (d *Description) tritonBlocks(op *ir.Op) {
	for _, s := range d.slots(op.Defined()...) {
		d.keepRank(s.axes)
		layout := ir.ReplaceNames(s.shaped.Rest, "#", func(name string) string { return name + d.aliases[name] })
		if s.shaped.Kind != "tensor" || strings.Contains(layout, "mma") || strings.Contains(layout, "linear") || strings.Contains(layout, "dot_op") {
			d.keepSizes(s.axes)
		}
		d.later(func() bool {
			return !d.resizes(s.axes) || !slices.ContainsFunc(d.Sizes(s.axes), func(size int) bool { return bits.OnesCount(uint(size)) != 1 })
		})
	}
}

// triton relates the axes of an op of Triton's own dialects.
func (d *Description) triton(n node) {
	in, out := n.operand(0), shapes.Tensor(nil)
	if len(n.out) > 0 {
		out = n.out[0]
	}
	all, axis := slices.Concat(n.in, n.out), attr(n.Op, "axis").list
	switch n.Mnemonic() {
	case "make_range":
		start, end := attr(n.Op, "start").one(0), attr(n.Op, "end")
		d.later(func() bool {
			if len(out) == 1 {
				end.set([]int{start + d.Sizes(out)[0]})
			}
			return true
		})
	case "expand_dims":
		d.Model.Align(in, out.Without(axis))
	case "reduce":
		d.alignAll(n.in)
		d.alignAll(append([]shapes.Tensor{in.Without(axis)}, n.out...))
	case "trans":
		d.Model.Align(in.At(attr(n.Op, "order").list), out)
	case "dot":
		d.tritonDot(in, n.operand(1), n.operand(2), out)
	case "reshape":
		d.Model.Reshape(in, out)
	case "join", "split":
		d.alignAll(all)
		longest := slices.MaxFunc(append(all, nil), func(a, b shapes.Tensor) int { return len(a) - len(b) })
		d.keepSizes(longest.At([]int{len(longest) - 1}))
	case "cat", "dot_scaled", "fp4_to_fp", "histogram", "elementwise_inline_asm", "descriptor_load", "descriptor_store", "make_tensor_descriptor":
		for _, s := range d.slots(slices.Concat(n.operands, n.Results)...) {
			d.keepSizes(s.axes)
		}
	default:
		d.alignAll(all)
	}
}

func (d *Description) alignAll(tensors []shapes.Tensor) {
	for i, t := range tensors {
		for _, earlier := range tensors[:i] {
			d.Model.Align(earlier, t)
		}
	}
}

// tritonDot relates a product of matrices, which may have a batch axis first.
func (d *Description) tritonDot(a, b, sum, out shapes.Tensor) {
	rows, columns := []int{len(out) - 2}, []int{len(out) - 1}
	d.Model.Align(sum, out)
	d.Model.Align(a.Without(columns), out.Without(columns))
	d.Model.Align(b.Without(rows), out.Without(rows))
	d.Model.Align(a.At(columns), b.At(rows))
	axes := slices.Concat(out.At(rows), out.At(columns), a.At(columns))
	d.later(func() bool {
		return !slices.ContainsFunc(axes, func(axis int) bool { return d.Solution[axis] < min(smallestDot, d.before[axis]) })
	})
}
