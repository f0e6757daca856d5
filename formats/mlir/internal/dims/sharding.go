package dims

import (
	"slices"

	"opreduce/formats/mlir/internal/ir"
)

// scale keeps the ratio of each axis of a value to that of its shard, or the other
// way round.
func (d *Description) scale(values, others []*ir.Value) {
	for i := range min(len(values), len(others)) {
		slots := d.slots(values[i], others[i])
		if len(slots) != 2 || len(slots[0].axes) != len(slots[1].axes) {
			continue
		}
		d.Model.Align(slots[0].axes, slots[1].axes)
		d.keepRank(slots[0].axes, slots[1].axes)
		for axis := range slots[0].axes {
			slices.SortFunc(slots, func(a, b slot) int { return a.shaped.Sizes[axis] - b.shaped.Sizes[axis] })
			if small, large := slots[0].shaped.Sizes[axis], slots[1].shaped.Sizes[axis]; 0 < small && small < large {
				d.sum(slots[1].axes[axis:axis+1], slots[0].axes[axis:axis+1], large/small)
			}
		}
	}
}

func collective(d *Description, n node) { d.scale(n.operands, n.Results) }

// manualComputation has a body that works on one device's shards.
func (d *Description) manualComputation(n node) {
	for _, body := range n.Regions {
		if d.scale(n.operands, body.Args()); body.Terminator() != nil {
			d.scale(n.Results, body.Terminator().Operands())
		}
	}
}
