package dims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// A node is an op with the axes of its operands and results.
type node struct {
	*ir.Op
	operands []*ir.Value
	in, out  []shapes.Tensor
}

func (d *Description) relate(op *ir.Op) {
	n := node{Op: op, operands: op.Operands()}
	n.in, n.out = d.tensors(n.operands), d.tensors(op.Results)
	lanes, hasLanes := edit.LanesOf(op)
	switch callee := op.Callee(); {
	case op.IsFunc:
		d.blocks(op)
	case op.IsTerminator():
	case callee != nil:
		d.pair(n.operands, callee.FuncArgs())
		d.pair(op.Results, returned(callee))
	case hasLanes && (lanes.IsLoop() || len(op.Regions[0].Args()) == 0):
		for i := range op.Results {
			d.tieAlike(d.slots(lanes.Values(i)...))
		}
	case op.IsHLO() && len(n.out) > 0 && hloRules[op.Mnemonic()] != nil:
		hloRules[op.Mnemonic()](d, n)
	default:
		d.guess(n)
	}
	if op.Name == "affine.for" {
		d.loopBound(op)
	}
}

// blocks relates the returns of a function, and its branches to their targets.
func (d *Description) blocks(fn *ir.Op) {
	for _, r := range fn.Regions {
		edges := edit.Edges(r)
		for _, b := range r.Blocks {
			for _, edge := range edges[b] {
				d.pair(edge.Args, edge.To.Args)
			}
			if end := b.Last(); end != nil && edges[b] == nil && end.IsTerminator() {
				d.pair(end.Operands(), returned(fn))
			}
		}
	}
}

var (
	// Signs that an op depends on the rank of its tensors.
	ranked = regexp.MustCompile(`\[|array<|dense<|affine_map|#map|\baxis\b|dim|mm\b|matmul|dot|conv[^e]|pool|cholesky|solve|pad|shape_cast`)
	// These take their own sizes from a shape operand.
	dynamicOps = regexp.MustCompile(`hlo\.(real_)?dynamic_(broadcast_in_dim|reshape|iota|pad|gather|conv)|real_dynamic_slice`)
)

// guess serves the ops that have no rule, from their names and sizes.
func (d *Description) guess(n node) {
	in, out := n.in, n.out
	if n.Dialect() == "linalg" && len(in) > max(len(out), 1) {
		// The last operands are the results, or say what these will be.
		split := len(in) - max(len(out), 1)
		d.pair(n.operands[split:], n.Results)
		in, out = in[:split], in[split:]
	}
	d.Model.Guess(n.Mnemonic(), in, out)

	all := d.slots(slices.Concat(n.operands, n.Results)...)
	for _, r := range n.Regions {
		all = append(all, d.slots(r.Args()...)...)
		if end := r.Terminator(); end != nil {
			all = append(all, d.slots(end.Operands()...)...)
		}
	}
	if len(n.Regions) > 0 || len(all) > len(n.in)+len(n.out) || strings.Contains(n.Name, "tuple") {
		d.tieAlike(all)
	}
	if dynamicOps.MatchString(n.Name) {
		for _, v := range n.operands[min(1, len(n.operands)-1):] {
			if strings.Contains(v.Type, "xi") && strings.Count(v.Type, "x") <= 2 {
				d.keepSizes(v, []int{0})
			}
		}
	}
	d.sizeLists(n)

	_, isLiteral := n.Literal()
	hasScalars := slices.ContainsFunc(n.operands, func(v *ir.Value) bool {
		return v.Type == "index" || strings.HasPrefix(v.Type, "!torch.") && len(d.slots(v)) == 0
	})
	if !isLiteral && len(all) > 0 && (hasScalars || ranked.MatchString(ir.Text(n.Tokens))) && n.Mnemonic() != "custom_call" {
		for _, s := range all {
			d.keepRank(s.axes)
		}
	}
}

// sizeLists updates the attributes that repeat the sizes of a result, or of the part
// that an op inserts, and moves such a part to the origin.
func (d *Description) sizeLists(n node) {
	values := n.Results
	if strings.Contains(n.Name, "insert_slice") || strings.HasSuffix(n.Name, "tensor.store") {
		values = n.operands
	}
	if len(values) == 0 || len(d.slots(values[0])) != 1 {
		return
	}
	s := d.slots(values[0])[0]
	sizes := attr(n.Op, "new_shape", "size", "sizes", "static_sizes", "static_output_shape", "shape")
	offsets := attr(n.Op, "start", "offsets", "static_offsets")
	var lists []*ir.Token // in custom syntax: offsets, sizes and strides, or output_shape last
	for i := range n.Tokens {
		if n.Tokens[i].Text[0] == '[' {
			lists = append(lists, &n.Tokens[i])
		}
	}
	bare := func(t *ir.Token) numbers {
		if !bareNumbers.MatchString(t.Text) {
			return numbers{}
		}
		return numbers{token: t, list: integers(t.Text)}
	}
	switch {
	case sizes.token != nil:
	case len(lists) == 3:
		offsets, sizes = bare(lists[0]), bare(lists[1])
	case len(lists) == 2 && n.Index("output_shape") >= 0:
		sizes = bare(lists[1])
	}
	d.later(func() bool {
		// A slice may leave axes of size 1 out of its result.
		list, next := slices.Clone(sizes.list), 0
		for i, size := range list {
			if next < len(s.axes) && (size == s.shaped.Sizes[next] || size < 0) {
				if list[i] > 0 {
					list[i] = d.solution[s.axes[next]]
				}
				next++
			}
		}
		sizes.set(list)
		if d.changes(n.Op) {
			list = slices.Clone(offsets.list)
			for i := range list {
				list[i] = min(list[i], 0) // a negative one stands for an operand
			}
			offsets.set(list)
		}
		return true
	})
}

// loopBound makes an axis of the N in "affine.for %i = 0 to N", no longer than
// the axes that %i indexes.
func (d *Description) loopBound(loop *ir.Op) {
	to := loop.Index("to")
	if to < 1 || to+1 >= len(loop.Tokens) || loop.Tokens[to-1].Text != "0" || len(loop.Params) == 0 {
		return
	}
	token := &loop.Tokens[to+1]
	size, err := strconv.Atoi(token.Text)
	if err != nil || size < 1 {
		return
	}
	bound := d.Model.Tensor([]int{size})
	for _, op := range loop.Regions[0].Ops() {
		for i, t := range op.Tokens {
			if t.Text != "[" || i == 0 || op.Tokens[i-1].Value == nil {
				continue
			}
			for axis, index := range t.Items() {
				if len(index) == 1 && index[0].Value == loop.Params[0] {
					memory := d.tensors([]*ir.Value{op.Tokens[i-1].Value})[0]
					d.part(bound, memory.At([]int{axis}))
				}
			}
		}
	}
	d.later(func() bool {
		token.Text = strconv.Itoa(d.sizes(bound)[0])
		return !d.drops(bound)
	})
}

// part keeps the axes of a part no longer than those of the whole.
func (d *Description) part(part, whole shapes.Tensor) {
	d.Model.Guess("slice", []shapes.Tensor{whole}, []shapes.Tensor{part})
}
