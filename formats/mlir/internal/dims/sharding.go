package dims

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/shapes"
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

// A Shardy sharding names a mesh, and lists for each dimension the axes that split it: <@mesh, [{"x"}, {}]>.
var shardy = regexp.MustCompile(`(<@[\w.$]+, )(\[(?:\{[^{}]*\}(?:p\d+)?(?:, )?)*\])`)

// withoutShardings returns an op's text less the shardings of its results, which can follow any rank.
func withoutShardings(op *ir.Op) string {
	return strings.Replace(ir.Text(op.Tokens), op.Attr("sdy.sharding"), "", 1)
}

// shardings keeps the lists of Shardy's shardings as long as the ranks of their tensors.
func (d *Description) shardings(op *ir.Op) {
	var argument []*ir.Value // the latest, in a function's signature
	for t := range op.Words() {
		if op.IsFunc && t.Value != nil {
			argument = []*ir.Value{t.Value}
		}
		if !strings.Contains(t.Text, "<@") {
			continue
		}
		var sharded []*ir.Value
		switch count := len(shardy.FindAllString(t.Text, -1)); {
		case count == 0:
		case op.IsFunc && (op.Generic() || len(op.Regions) == 0):
		case op.IsFunc && ir.IsDict(*t):
			sharded = argument
		case op.IsFunc:
			items := ir.Inner(t.Text)
			for i, v := range returned(op) {
				if i < len(items) && shardy.MatchString(items[i]) {
					sharded = append(sharded, v)
				}
			}
		case count == len(op.Results):
			sharded = op.Results
		}
		d.later(func() bool { return d.reshard(op, t, sharded) })
	}
}

// reshard updates the shardings in a token, which are those of the values. If they are
// not, nothing is known of them, so it declines to change any rank of the op.
func (d *Description) reshard(op *ir.Op, t *ir.Token, values []*ir.Value) bool {
	if len(shardy.FindAllString(t.Text, -1)) != len(values) {
		return !slices.ContainsFunc(d.ops[op], func(s slot) bool { return d.Drops(s.axes) })
	}
	tensors := d.tensors(values)
	t.Text = shardy.ReplaceAllStringFunc(t.Text, func(text string) string {
		parts, sizes := shardy.FindStringSubmatch(text), d.Sizes(tensors[0])
		tensors = tensors[1:]
		var kept []string
		for i, item := range ir.Inner(parts[2]) {
			if i >= len(sizes) || sizes[i] != shapes.Dropped {
				kept = append(kept, item)
			}
		}
		return parts[1] + "[" + strings.Join(kept, ", ") + "]"
	})
	return true
}
