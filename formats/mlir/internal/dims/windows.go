package dims

import (
	"regexp"
	"slices"
	"strconv"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

var convolutionLayout = regexp.MustCompile(`\[([\w, ]+)\] ?x ?\[([\w, ]+)\] ?-> ?\[([\w, ]+)\]`)

// convolution keeps its strides and padding, and lets the input follow the kernel and the result.
func convolution(d *Description, n node) {
	tensors := []shapes.Tensor{n.operand(0), n.operand(1), n.out[0]}
	d.keepRank(tensors...)
	layout := convolutionLayout.FindStringSubmatch(ir.Text(n.Tokens))
	if layout == nil {
		d.Model.Guess("convolution", n.in, n.out)
		return
	}
	axis := func(tensor int, label string) shapes.Tensor {
		return tensors[tensor].At([]int{slices.Index(source.SplitList(layout[tensor+1]), label)})
	}
	d.Model.Align(axis(0, "b"), axis(2, "b"))
	d.Model.Align(axis(0, "f"), axis(1, "i"))
	d.Model.Align(axis(1, "o"), axis(2, "f"))
	if attr(n.Op, "feature_group_count").one(1) > 1 {
		d.groups(attr(n.Op, "feature_group_count"), axis(0, "f"), axis(1, "i"), axis(1, "o"))
	}
	strides, spread := attr(n.Op, "stride", "window_strides"), attr(n.Op, "lhs_dilate", "lhs_dilation")
	dilations := attr(n.Op, "rhs_dilate", "rhs_dilation")
	for i := range len(tensors[0]) - 2 {
		label := strconv.Itoa(i)
		if spread.at(i, 1) != 1 {
			d.keepSizes(axis(0, label))
		}
		d.sum(axis(0, label), slices.Concat(axis(2, label), axis(1, label)), strides.at(i, 1), dilations.at(i, 1))
	}
}

// slide relates a tensor to what a window of fixed size makes of it.
func (d *Description) slide(n node, in, out shapes.Tensor) {
	window, strides := attr(n.Op, "window_dimensions"), attr(n.Op, "window_strides")
	d.Model.Align(in, out)
	for i := range in {
		if axis := []int{i}; window.at(i, 1) > 1 || strides.at(i, 1) > 1 {
			d.sum(in.At(axis), out.At(axis), strides.at(i, 1))
		}
	}
	d.keepRank(slices.Concat(n.in, n.out)...)
}

func reduceWindow(d *Description, n node) {
	for i, out := range n.out {
		d.Model.Align(out, n.out[0])
		d.slide(n, n.operand(i), out)
	}
}

// groups keeps a grouped convolution's count the ratio of its two input features.
func (d *Description) groups(count numbers, features, perGroup, outputs shapes.Tensor) {
	d.later(func() bool {
		sizes := d.Sizes(slices.Concat(features, perGroup, outputs))
		if len(sizes) < 3 || slices.Min(sizes) < 1 {
			return true
		}
		count.set([]int{sizes[0] / sizes[1]})
		return sizes[0]%sizes[1] == 0 && sizes[2]%(sizes[0]/sizes[1]) == 0
	})
}

// selectAndScatter has a source in the shape of a windowed reduction of its operand.
func selectAndScatter(d *Description, n node) {
	d.Model.Align(n.operand(0), n.out[0])
	d.slide(n, n.operand(0), n.operand(1))
}
