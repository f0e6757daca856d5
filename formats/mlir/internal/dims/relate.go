package dims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// A node is an op with the axes of its operands and results.
type node struct {
	*ir.Op
	operands []*ir.Value
	in, out  []shapes.Tensor
}

// operand returns the axes of an operand, or none if it is missing.
func (n node) operand(i int) shapes.Tensor {
	if 0 <= i && i < len(n.in) {
		return n.in[i]
	}
	return nil
}

// These have attributes that no rule here can update.
var rigid = source.Set("vector.shuffle vector.constant_mask llvm.shufflevector")

func (d *Description) relate(op *ir.Op) {
	n := node{Op: op, operands: op.Operands()}
	n.in, n.out = d.tensors(n.operands), d.tensors(op.Results)
	lanes, hasLanes := edit.LanesOf(op)
	switch callee := op.Callee(); {
	case op.IsFunc:
		d.blocks(op)
		d.donations(op)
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
	case op.Name == "sdy.manual_computation":
		d.manualComputation(n)
	case op.Name == "sdy.sharding_constraint" || op.Name == "sdy.reshard":
		d.pair(n.operands, op.Results)
	case strings.Contains(op.Dialect(), "linalg") && d.structured(n):
	case d.part(n):
	case op.Name == hal.Subspan || op.Name == "tensor.empty" || op.Name == "memref.alloc" && !op.Generic():
	case (hal.IsLoad(op) || hal.IsStore(op)) && op.SliceLists() == nil && !op.Generic():
		d.pair(n.operands, slices.Concat(n.operands, op.Results)[min(1, len(n.operands)):])
	case op.Name == "linalg.fill" || op.Name == "memref.assume_alignment":
		d.tieAlike(d.slots(slices.Concat(n.operands, op.Results)...))
		d.inheritStrides(n)
	case op.IsONNX() && d.onnx(n):
	case op.Dialect() == "torch" && d.torch(n):
	case strings.HasSuffix(op.Name, "pack") && d.pack(n):
	case op.Dialect() == "tt" || op.Dialect() == "ttg":
		d.triton(n)
	default:
		d.guess(n)
	}
	if inTriton(op) {
		d.tritonBlocks(op)
	}
	// A type that is not known cannot follow.
	values := slices.Concat(n.operands, op.Results)
	if !op.IsTerminator() && (rigid[op.Name] || slices.ContainsFunc(values, func(v *ir.Value) bool { return v.Type == "" })) {
		d.later(func() bool { return !d.changes(op) })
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

// donations gives each donated argument the sizes of the result that takes over its buffer.
func (d *Description) donations(fn *ir.Op) {
	if len(fn.Regions) == 0 {
		return
	}
	args, results, aliased := fn.FuncArgs(), returned(fn), fn.AliasedResults()
	for i := range args {
		if j, ok := aliased[i]; ok && j < len(results) {
			d.pair(args[i:i+1], results[j:j+1])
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
	d.inheritStrides(n)
	if _, isLiteral := n.Literal(); !isLiteral && !n.IsHLO() && n.Dialect() != "torch" { // torch's verifier checks no shapes
		d.guessed = append(d.guessed, n.Op)
	}
	if strings.Contains(n.Dialect(), "linalg") && len(in) > max(len(out), 1) {
		// The last operands are the results, or say what these will be.
		split := len(in) - max(len(out), 1)
		d.pair(n.operands[split:], n.Results)
		in, out = in[:split], in[split:]
	}
	name := n.Mnemonic()
	if aten, ok := strings.CutPrefix(name, "aten."); ok {
		name, _, _ = strings.Cut(aten, ".") // what follows names an overload
	}
	if n.IsONNX() {
		name = strings.ToLower(n.Code())
	}
	d.Model.Guess(name, in, out)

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
		for i, t := range n.in {
			if len(t) == 1 && (i > 0 || strings.HasSuffix(n.Name, "iota")) {
				d.keepSizes(t)
			}
		}
	}
	d.sizeLists(n)

	_, isLiteral := n.Literal()
	hasScalars := slices.ContainsFunc(n.operands, func(v *ir.Value) bool {
		return v.Type == "index" || strings.HasPrefix(v.Type, "!torch.") && len(d.slots(v)) == 0
	})
	if !isLiteral && len(all) > 0 && (hasScalars || ranked.MatchString(withoutShardings(n.Op))) && n.Mnemonic() != "custom_call" {
		for _, s := range all {
			d.keepRank(s.axes)
		}
	}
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
	bound := d.tensor([]int{size})
	for _, op := range loop.Regions[0].Ops() {
		for i, t := range op.Tokens {
			if t.Text != "[" || i == 0 || op.Tokens[i-1].Value == nil {
				continue
			}
			for axis, index := range t.Items() {
				if len(index) == 1 && index[0].Value == loop.Params[0] {
					memory := d.tensors([]*ir.Value{op.Tokens[i-1].Value})[0]
					d.Model.Within(bound, memory.At([]int{axis}))
				}
			}
		}
	}
	d.later(func() bool {
		token.Text = strconv.Itoa(d.Sizes(bound)[0])
		return !d.Drops(bound)
	})
}
