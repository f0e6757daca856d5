package dims

import (
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// part serves the ops with offsets, sizes and strides in custom syntax. Such a part may leave
// axes of size 1 out, so it can lose one that the whole keeps. It reports false for other ops.
func (d *Description) part(n node) bool {
	lists := n.SliceLists()
	var part, whole shapes.Tensor
	switch {
	case lists == nil || len(n.in) == 0:
		return false
	case strings.HasSuffix(n.Name, "insert_slice") && n.Dialect() == "tensor" || hal.IsStore(n.Op):
		part, whole = n.operand(0), n.operand(1)
		d.pair(n.operands[min(1, len(n.operands)):], n.Results)
	case len(n.out) == 1 && (n.Name == "tensor.extract_slice" || n.Name == "memref.subview" || hal.IsLoad(n.Op)):
		part, whole = n.out[0], n.in[0]
	default:
		return false
	}
	offsets, sizes, steps := numbersIn(lists[0]), numbersIn(lists[1]), numbersIn(lists[2])
	if len(offsets.list) != len(whole) || len(sizes.list) != len(whole) || len(steps.list) != len(whole) {
		return false
	}
	axes, next := map[int]int{}, 0 // by position in whole
	for i, size := range sizes.list {
		if next < len(part) && size == d.before[part[next]] {
			axes[i], next = part[next], next+1
			d.Model.Within(shapes.Tensor{axes[i]}, whole[i:i+1])
			d.inheritStride(axes[i], whole[i], steps.list[i])
		}
		if size < 0 || steps.list[i] != 1 {
			d.keepRank(whole[i : i+1])
		}
		if steps.list[i] != 1 {
			d.keepSizes(whole[i : i+1])
		}
	}
	if n.Name == "memref.subview" {
		d.guessed = append(d.guessed, n.Op) // its layout may be an affine map
	}
	// The type of a view repeats the offset that its sizes and strides add up to.
	if len(n.Results) > 0 && staticOffset.MatchString(n.Results[0].Type) {
		d.keepSizes(whole)
		d.later(func() bool { return !d.changes(n.Op) })
	}
	d.later(func() bool {
		if !d.changes(n.Op) {
			return true
		}
		for i, list := range lists {
			var items [][]ir.Token
			for position, item := range list.Items() {
				axis, inPart := axes[position]
				switch {
				case d.Solution[whole[position]] == shapes.Dropped:
					if inPart && d.Solution[axis] != shapes.Dropped {
						return false
					}
					continue
				case i == 0 && offsets.list[position] > 0:
					item = []ir.Token{{Text: "0"}}
				case i == 1 && inPart && sizes.list[position] > 0:
					item = []ir.Token{{Text: strconv.Itoa(max(d.Solution[axis], 1))}}
				}
				items = append(items, item)
			}
			list.SetItems(items)
		}
		return true
	})
	return true
}
