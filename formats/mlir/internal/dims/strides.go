package dims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/ir"
)

// A stride is a factor times the sizes of some axes. An axis of a memref that has none keeps the one that is written.
type stride struct {
	factor int
	axes   shapes.Tensor
}

var stridedLayout = regexp.MustCompile(`strided<(\[[^\]]*\])`)

// layOut notes the strides of a memref whose elements follow each other.
func (d *Description) layOut(s slot) {
	if s.shaped.Kind != "memref" {
		return
	}
	m := stridedLayout.FindStringSubmatch(s.shaped.Rest)
	for i, axis := range s.axes {
		dense := stride{1, s.axes[i+1:]}
		if m == nil || slices.Index(ir.Inner(m[1])[min(i, len(ir.Inner(m[1]))):], dense.text(d.before)) == 0 {
			d.strides[axis] = dense
		}
	}
}

func (s stride) text(sizes shapes.Solution) string {
	product := s.factor
	for _, size := range shapes.Kept(sizes.Sizes(s.axes)) {
		if size == shapes.Dynamic {
			return "?"
		}
		product *= size
	}
	return strconv.Itoa(product)
}

// inheritStride gives an axis of a view the stride of the axis that it steps through.
func (d *Description) inheritStride(axis, from, step int) {
	if s, ok := d.strides[from]; ok && step > 0 {
		d.strides[axis] = stride{s.factor * step, s.axes}
	} else {
		delete(d.strides, axis)
	}
}

// inheritStrides serves an op whose result is its operand's memory, in the same type.
func (d *Description) inheritStrides(n node) {
	if len(n.out) == 1 && len(n.in) > 0 && n.operands[0].Type == n.Results[0].Type {
		for i, axis := range n.out[0] {
			d.inheritStride(axis, n.in[0][i], 1)
		}
	}
}

// restride updates the strided layout among what follows a memref's element type.
func (d *Description) restride(rest string, axes shapes.Tensor) string {
	m := stridedLayout.FindStringSubmatch(rest)
	if m == nil || len(ir.Inner(m[1])) != len(axes) {
		return rest
	}
	var kept []string
	for i, text := range ir.Inner(m[1]) {
		if s, ok := d.strides[axes[i]]; ok && text != "?" {
			text = s.text(d.Solution)
		}
		if d.Solution[axes[i]] != shapes.Dropped {
			kept = append(kept, text)
		}
	}
	return strings.Replace(rest, m[1], "["+strings.Join(kept, ", ")+"]", 1)
}

// A memory space, and a strided layout, which restride can update.
var memorySpaceOrStrides = regexp.MustCompile(`, (strided<[^>]*>|#(hal\.descriptor_type|gpu\.address_space|amdgpu\.address_space|spirv\.storage_class)<\w+>|\d+\b)`)

var staticOffset = regexp.MustCompile(`offset: [1-9]`)
