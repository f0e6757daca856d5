package dims

import (
	"slices"

	"opreduce/formats/internal/shapes"
)

// The relations here are those that torch and ONNX share, after NumPy. Neither dialect's
// verifier checks shapes, so a mistake would show only in the compiler.

// tail returns the last n axes of t, or all.
func tail(t shapes.Tensor, n int) shapes.Tensor { return t[max(len(t)-n, 0):] }

// head returns all but the last n axes of t.
func head(t shapes.Tensor, n int) shapes.Tensor { return t[:max(len(t)-n, 0)] }

// broadcasts aligns tensors with a result at their last axes.
func (d *Description) broadcasts(out shapes.Tensor, tensors ...shapes.Tensor) {
	for _, t := range tensors {
		in, to := tail(t, len(out)), tail(out, len(t))
		d.Model.Align(in, to)
		d.later(func() bool {
			// Only a leading axis can go while the result keeps it.
			first := slices.IndexFunc(d.Sizes(in), func(size int) bool { return size != shapes.Dropped })
			return first < 0 || d.DropsAlike(in[first:], to[first:])
		})
	}
}

// names keeps the axes that a parameter names, and renumbers them as others are dropped.
func (d *Description) names(axes parameter, of shapes.Tensor) {
	if !axes.known() || len(axes.list) == 0 {
		d.keepRank(of)
		return
	}
	d.keepRank(of.At(axes.axesOf(of)))
	d.later(func() bool {
		if !d.Drops(of) {
			return true
		}
		list := shapes.Renumber(axes.axesOf(of), d.Sizes(of))
		if len(list) != len(axes.list) {
			return false
		}
		for i := range list {
			if axes.list[i] < 0 {
				list[i] -= len(shapes.Kept(d.Sizes(of)))
			}
		}
		axes.set(list...)
		return true
	})
}

// spells keeps a parameter equal to the sizes of t. Where it leaves a size to be inferred, it goes on doing so.
func (d *Description) spells(sizes parameter, t shapes.Tensor) {
	if sizes.write == nil || len(sizes.list) != len(t) {
		d.keepSizes(t)
		return
	}
	d.later(func() bool {
		list := d.Sizes(t)
		for i, old := range sizes.list {
			if list[i] == shapes.Dropped && old == computed || old == computed && list[i] != d.before[t[i]] {
				return false
			} else if old < 0 || list[i] == shapes.Dynamic {
				list[i] = old
			}
		}
		if d.resizes(t) {
			sizes.set(d.KeptOf(list, t)...)
		}
		return true
	})
}

// reshapes keeps the number of elements. Dynamic axes must map to each other, or else nothing changes.
func (d *Description) reshapes(in, out shapes.Tensor) {
	static := func(t shapes.Tensor) (shapes.Tensor, int) {
		t, product := slices.DeleteFunc(slices.Clone(t), d.isDynamic), 1
		for _, axis := range t {
			product *= d.before[axis]
		}
		return t, product
	}
	from, have := static(in)
	if to, want := static(out); have == want {
		d.Model.Reshape(from, to)
	} else {
		d.keepSizes(slices.Concat(in, out))
	}
}

func (d *Description) permutes(in, out shapes.Tensor, order parameter) {
	if !order.known() {
		d.Model.TieEqual(in, out)
		d.keepRank(in, out)
		return
	}
	d.Model.Align(out, in.At(order.axesOf(in)))
	d.later(func() bool {
		if d.Drops(in) {
			order.set(shapes.Renumber(order.axesOf(in), d.Sizes(in))...)
		}
		return !d.Drops(in) || len(shapes.Kept(d.Sizes(in))) > 0
	})
}

func (d *Description) reduces(n node, axes parameter) {
	in := n.operand(0)
	for _, out := range n.out {
		switch {
		case len(out) == len(in):
			d.Model.Align(in, out)
			d.sameRank(in, out)
		case axes.known():
			d.Model.Align(in.Without(axes.axesOf(in)), out)
		default:
			d.Model.TieEqual(in, out)
		}
	}
	d.names(axes, in)
}

func (d *Description) multiplies(a, b, out shapes.Tensor) {
	if len(a) < 2 || len(b) < 2 {
		d.Model.TieEqual(a, b, out)
		d.keepRank(a, b, out)
		return
	}
	d.broadcasts(head(out, 2), head(a, 2), head(b, 2))
	d.Model.Align(tail(a, 1), tail(b, 2))
	d.Model.Align(tail(out, 2), shapes.Tensor{a[len(a)-2], b[len(b)-1]})
	d.keepRank(tail(a, 2), tail(b, 2))
}

// convolves relates the operands of a convolution whose channels come first: the input, the kernel and the bias.
func (d *Description) convolves(n node, strides, dilations, groups parameter) {
	in, kernel, out := n.operand(0), n.operand(1), n.out[0]
	d.keepRank(slices.Concat(n.in, n.out)...)
	if len(in) < 2 || len(kernel) != len(in) || len(out) != len(in) {
		return
	}
	d.Model.Align(in[:1], out)
	d.Model.Align(kernel[:1], out[1:])
	d.Model.Align(kernel[:1], n.operand(2))
	switch count := groups.at(0, 1); {
	case count == 1:
		d.Model.Align(in[1:2], kernel[1:])
	case count == d.before[in[1]] && d.before[in[1]] == d.before[out[1]]: // depthwise
		d.Model.Align(in[1:2], out[1:])
		d.spells(groups, in[1:2])
	default:
		d.keepSizes(shapes.Tensor{in[1], kernel[1], out[1]})
	}
	for i := 2; i < len(in); i++ {
		d.sum(in[i:i+1], shapes.Tensor{out[i], kernel[i]}, strides.at(i-2, 1), dilations.at(i-2, 1))
	}
}

// pools relates the last axes of a tensor to what a window of fixed size makes of them.
func (d *Description) pools(n node, window, strides parameter) {
	in, spatial := n.operand(0), len(window.list)
	d.keepRank(slices.Concat(n.in, n.out)...)
	for _, out := range n.out {
		d.Model.Align(head(in, spatial), out)
		for i := range spatial {
			d.sum(tail(in, spatial).At([]int{i}), tail(out, spatial).At([]int{i}), strides.at(i, 1))
		}
	}
}

// keepsDifferences serves an op whose operands say how its result differs from its input, as those of a pad do.
func (d *Description) keepsDifferences(n node) {
	in := n.operand(0)
	d.keepRank(slices.Concat(n.in, n.out)...)
	for _, out := range n.out {
		if len(out) != len(in) {
			d.keepSizes(slices.Concat(in, out))
			continue
		}
		d.Model.Align(in, out)
		for i := range in {
			if d.before[in[i]] != d.before[out[i]] {
				d.keepSizes(shapes.Tensor{in[i], out[i]})
			}
		}
	}
}

// matchesSizes serves the ops whose axes are equal or else unrelated.
func matchesSizes(d *Description, n node) {
	d.Model.TieEqual(slices.Concat(n.in, n.out)...)
	d.keepRank(slices.Concat(n.in, n.out)...)
}

func elementwise(d *Description, n node) { d.broadcasts(n.out[0], n.in...) }

func matmul(d *Description, n node) { d.multiplies(n.operand(0), n.operand(1), n.out[0]) }

// reshapesAtAxes serves flatten, squeeze and the like, whose parameters depend on the rank.
func reshapesAtAxes(d *Description, n node) {
	d.reshapes(n.operand(0), n.out[0])
	d.keepRank(n.operand(0), n.out[0])
}

// A frameworkRule is called for an op that has a result, and must not panic on an invalid one.
type frameworkRule struct {
	names  string
	relate func(d *Description, n node)
}
