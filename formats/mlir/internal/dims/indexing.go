package dims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/ir"
)

// An indexing is what gather and scatter have in common: windows of an operand, at
// places that a tensor of indices gives, laid out in a third tensor.
type indexing struct {
	operand, indices, windows shapes.Tensor
	window                    numbers // axes of windows
	collapsed, batch, indexed numbers // axes of operand
	indexBatch, vector        numbers // axes of indices
}

func (d *Description) index(n node, x indexing, indices int) {
	vector := x.vector.one(0)
	inOperand := x.operand.Without(slices.Concat(x.collapsed.list, x.batch.list))
	d.part(x.windows.At(x.window.list), inOperand)
	d.Model.Align(x.windows.Without(x.window.list), x.indices.Without([]int{vector}))
	d.Model.Align(x.operand.At(x.batch.list), x.indices.At(x.indexBatch.list))
	d.sameRank(x.windows.At(x.window.list), inOperand)
	d.keepRank(x.operand.At(x.indexed.list))
	d.renumber(x.window, x.windows)
	d.renumber(x.indexBatch, x.indices)
	for _, list := range []numbers{x.collapsed, x.batch, x.indexed} {
		d.renumber(list, x.operand)
	}
	if len(x.indexed.list) > 1 && indices < len(n.operands) {
		d.keepSizes(n.operands[indices], []int{vector})
	}
	d.later(func() bool {
		// Without an axis of its own, the index vector is taken to follow the last one.
		if sizes := d.sizes(x.indices); vector >= 0 && vector < len(sizes) && sizes[vector] != shapes.Dropped {
			x.vector.set([]int{len(shapes.Kept(sizes[:vector]))})
		} else {
			x.vector.set([]int{len(shapes.Kept(sizes))})
			return x.vector.token != nil || len(shapes.Kept(sizes)) == 0
		}
		return true
	})
}

func gather(d *Description, n node) {
	x := indexing{
		operand: n.operand(0), indices: n.operand(1), windows: n.out[0],
		window: attr(n.Op, "offset_dims"), collapsed: attr(n.Op, "collapsed_slice_dims"), indexed: attr(n.Op, "start_index_map"),
		batch: attr(n.Op, "operand_batching_dims"), indexBatch: attr(n.Op, "start_indices_batching_dims"), vector: attr(n.Op, "index_vector_dim"),
	}
	d.index(n, x, 1)
	sizes := attr(n.Op, "slice_sizes")
	d.later(func() bool {
		list, window := slices.Clone(sizes.list), d.sizes(x.windows.At(x.window.list))
		for i := range list {
			if !slices.Contains(x.collapsed.list, i) && !slices.Contains(x.batch.list, i) && len(window) > 0 {
				if window[0] > 0 {
					list[i] = window[0]
				}
				window = window[1:]
			}
		}
		sizes.set(d.keptOf(list, x.operand))
		return true
	})
}

func scatter(d *Description, n node) {
	count := len(n.out)
	for i, out := range n.out {
		d.Model.Align(out, n.out[0])
		d.Model.Align(out, n.operand(i))
		d.Model.Align(n.operand(count+1), n.operand(count+1+i))
	}
	d.index(n, indexing{
		operand: n.operand(0), indices: n.operand(count), windows: n.operand(count + 1),
		window: attr(n.Op, "update_window_dims"), collapsed: attr(n.Op, "inserted_window_dims"), indexed: attr(n.Op, "scatter_dims_to_operand_dims"),
		batch: attr(n.Op, "input_batching_dims"), indexBatch: attr(n.Op, "scatter_indices_batching_dims"), vector: attr(n.Op, "index_vector_dim"),
	}, count)
}

var convolutionLayout = regexp.MustCompile(`\[([\w, ]+)\] ?x ?\[([\w, ]+)\] ?-> ?\[([\w, ]+)\]`)

// convolution keeps its window, and lets the result's spatial axes follow the input's.
func convolution(d *Description, n node) {
	tensors := []shapes.Tensor{n.operand(0), n.operand(1), n.out[0]}
	d.keepRank(tensors...)
	layout := convolutionLayout.FindStringSubmatch(ir.Text(n.Tokens))
	if layout == nil || len(n.operands) < 2 {
		d.Model.Guess("convolution", n.in, n.out)
		return
	}
	position := func(tensor int, label string) []int {
		return []int{slices.Index(strings.Split(strings.ReplaceAll(layout[tensor+1], " ", ""), ","), label)}
	}
	axis := func(tensor int, label string) shapes.Tensor { return tensors[tensor].At(position(tensor, label)) }
	d.Model.Align(axis(0, "b"), axis(2, "b"))
	d.Model.Align(axis(0, "f"), axis(1, "i"))
	d.Model.Align(axis(1, "o"), axis(2, "f"))
	if attr(n.Op, "feature_group_count").one(1) > 1 {
		d.groups(attr(n.Op, "feature_group_count"), axis(0, "f"), axis(1, "i"), axis(1, "o"))
	}
	for i := range len(tensors[0]) - 2 {
		label := strconv.Itoa(i)
		if in, out := axis(0, label), axis(2, label); in != nil && out != nil {
			d.Model.Guess("window", []shapes.Tensor{in}, []shapes.Tensor{out})
			d.keepSizes(n.operands[1], position(1, label))
		}
	}
}

// groups keeps a grouped convolution's count the ratio of its two input features.
func (d *Description) groups(count numbers, features, perGroup, outputs shapes.Tensor) {
	d.later(func() bool {
		sizes := d.sizes(slices.Concat(features, perGroup, outputs))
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
	d.Model.Guess("window", []shapes.Tensor{n.operand(0)}, []shapes.Tensor{n.operand(1)})
	d.keepRank(n.in...)
}
