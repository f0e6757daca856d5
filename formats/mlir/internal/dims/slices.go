package dims

import (
	"slices"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/ir"
)

// sizeLists updates the attributes that repeat the sizes of a result, or of the part
// that an op inserts, and moves a part to the origin.
func (d *Description) sizeLists(n node) {
	part, whole := n.Results, n.operand(0)
	if strings.HasSuffix(n.Name, "insert_slice") || strings.HasSuffix(n.Name, "tensor.store") {
		part, whole = n.operands, n.operand(1)
	}
	if n.Name == "vector.extract" || n.Name == "vector.insert" {
		d.toOrigin(n.Op, positionOf(n.Op))
	}
	if len(part) == 0 || len(d.slots(part[0])) != 1 {
		return
	}
	s := d.slots(part[0])[0]
	offsets, sizes := offsetsAndSizes(n.Op)
	axes, next := map[int]int{}, 0 // by position in sizes; a slice may leave axes of size 1 out
	for i, size := range sizes.list {
		if next < len(s.axes) && (size == s.shaped.Sizes[next] || size < 0) {
			if axes[i] = s.axes[next]; offsets.token != nil {
				d.Model.Within(shapes.Tensor{s.axes[next]}, whole.At([]int{i}))
			}
			next++
		}
	}
	d.later(func() bool {
		list := slices.Clone(sizes.list)
		for i, axis := range axes {
			if list[i] > 0 {
				list[i] = d.Solution[axis]
			}
		}
		sizes.set(list)
		return true
	})
	d.toOrigin(n.Op, offsets)
}

// toOrigin zeroes offsets once the sizes change. A negative one stands for an operand.
func (d *Description) toOrigin(op *ir.Op, offsets numbers) {
	d.later(func() bool {
		list := slices.Clone(offsets.list)
		for i := range list {
			list[i] = min(list[i], 0)
		}
		if d.changes(op) {
			offsets.set(list)
		}
		return true
	})
}

func positionOf(op *ir.Op) numbers {
	if i := slices.IndexFunc(op.Tokens, func(t ir.Token) bool { return t.Text[0] == '[' }); i >= 0 {
		return numbersIn(&op.Tokens[i])
	}
	return attr(op, "static_position")
}

func offsetsAndSizes(op *ir.Op) (offsets, sizes numbers) {
	if sizes = attr(op, "new_shape", "size", "sizes", "static_sizes", "static_output_shape", "shape"); sizes.token != nil {
		return attr(op, "start", "offsets", "static_offsets"), sizes
	}
	var lists []numbers
	for i := range op.Tokens {
		if op.Tokens[i].Text[0] == '[' {
			lists = append(lists, numbersIn(&op.Tokens[i]))
		}
	}
	switch {
	case len(lists) == 3: // the third has the strides
		return lists[0], lists[1]
	case len(lists) == 2 && op.Index("output_shape") >= 0:
		return numbers{}, lists[1]
	}
	return numbers{}, numbers{}
}
