package dims

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

// torchRules has the ops of torch.aten, without the names of their overloads.
var torchRules = byName([]frameworkRule{
	{`abs add bitwise_and bitwise_not bitwise_or ceil clamp clone contiguous cos detach div dropout eq erf exp floor ge gelu gt
		hardtanh le leaky_relu log logical_and logical_not logical_or lt masked_fill maximum minimum mul ne neg pow reciprocal relu
		rsqrt rsub sigmoid silu sin sqrt sub tanh to _to_copy where`, elementwise},
	{"addmm baddbmm batch_norm embedding gather scaled_dot_product_attention t", matchesSizes},
	{"flatten squeeze unsqueeze", reshapesAtAxes},
	{"matmul", matmul},
	{"mm bmm", func(d *Description, n node) {
		matmul(d, n)
		d.keepRank(n.in...)
	}},
	{"linear", func(d *Description, n node) {
		in, weight, out := n.operand(0), n.operand(1), n.out[0]
		d.Model.Align(head(in, 1), out)
		d.Model.Align(weight, slices.Concat(tail(out, 1), tail(in, 1)))
		d.Model.Align(n.operand(2), weight)
		d.keepRank(weight)
	}},
	{"view reshape _unsafe_view", func(d *Description, n node) {
		d.reshapes(n.operand(0), n.out[0])
		d.spells(d.parameterAt(n, 1), n.out[0])
	}},
	{"expand broadcast_to", func(d *Description, n node) {
		d.broadcasts(n.out[0], n.operand(0))
		d.spells(d.parameterAt(n, 1), n.out[0])
	}},
	{"empty full ones rand randn zeros", func(d *Description, n node) { d.spells(d.parameterAt(n, 0), n.out[0]) }},
	{"new_empty new_full new_ones new_zeros", func(d *Description, n node) { d.spells(d.parameterAt(n, 1), n.out[0]) }},
	{"arange", func(d *Description, n node) {
		if d.keepRank(n.out[0]); n.Name == "torch.aten.arange" {
			d.spells(d.parameterAt(n, 0), n.out[0])
		} else {
			d.keepSizes(n.out[0])
		}
	}},
	{"permute", func(d *Description, n node) { d.permutes(n.operand(0), n.out[0], d.parameterAt(n, 1)) }},
	{"transpose", swapAxes},
	{"softmax _softmax log_softmax _log_softmax cumsum amax amin argmax argmin mean sum var var_mean", func(d *Description, n node) {
		d.reduces(n, d.parameterAt(n, 1))
	}},
	{"size", func(d *Description, n node) { d.names(d.parameterAt(n, 1), n.operand(0)) }},
	{"slice", sliceAxis},
	{"select", func(d *Description, n node) {
		axis, index := d.parameterAt(n, 1), d.parameterAt(n, 2)
		d.reduces(n, axis)
		d.later(func() bool {
			if d.resizes(n.operand(0).At(axis.axesOf(n.operand(0)))) {
				index.set(0)
			}
			return true
		})
	}},
	{"cat", func(d *Description, n node) {
		if len(n.operands) > 0 && n.operands[0].Def() != nil {
			d.Model.Guess("concat", d.tensors(n.operands[0].Def().Operands()), n.out)
		}
		d.keepRank(n.out[0])
	}},
	{"layer_norm native_layer_norm", func(d *Description, n node) {
		sizes := d.parameterAt(n, 1)
		normalized := tail(n.operand(0), len(sizes.list))
		d.broadcasts(n.operand(0), slices.Concat(n.in, n.out)...)
		d.spells(sizes, normalized)
		d.keepRank(normalized)
	}},
	{"conv1d conv2d conv3d convolution", func(d *Description, n node) {
		const transposed = 6
		if n.Name == "torch.aten.convolution" && len(n.operands) > transposed && (n.operands[transposed].Def() == nil || n.operands[transposed].Def().Index("false") < 0) {
			d.keepSizes(slices.Concat(slices.Concat(n.in, n.out)...))
			return
		}
		d.convolves(n, d.parameterAt(n, 3), d.parameterAt(n, 5), d.parameterAt(n, len(n.operands)-1))
	}},
	{"avg_pool1d avg_pool2d avg_pool3d max_pool1d max_pool2d max_pool3d max_pool2d_with_indices", func(d *Description, n node) {
		window, strides := d.parameterAt(n, 1), d.parameterAt(n, 2)
		if len(strides.list) == 0 {
			strides = window
		}
		d.pools(n, window, strides)
	}},
})

func byName(rules []frameworkRule) map[string]func(d *Description, n node) {
	table := map[string]func(d *Description, n node){}
	for _, rule := range rules {
		for name := range strings.FieldsSeq(rule.names) {
			table[name] = rule.relate
		}
	}
	return table
}

// torch reports false for an op of the dialect that it knows nothing about.
func (d *Description) torch(n node) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(n.Name, "torch.aten."), ".")
	hasList := slices.ContainsFunc(n.operands, func(v *ir.Value) bool { return v.Type == "!torch.list<int>" })
	switch rule := torchRules[name]; {
	case n.Name == "torch.bind_symbolic_shape":
		d.symbolicShape(n)
	case name == "_assert_tensor_metadata":
		if sizes := d.parameterAt(n, 1); sizes.write != nil {
			d.keepSizes(n.operand(0))
		}
	case len(n.out) == 0 || n.Name == "torch.aten.view.dtype":
		return false
	case rule != nil:
		rule(d, n)
	case hasList && len(slices.Concat(n.in...)) == len(n.operand(0)):
		d.keepsDifferences(n)
	default:
		return false
	}
	return true
}

func swapAxes(d *Description, n node) {
	in, first, second := n.operand(0), d.parameterAt(n, 1), d.parameterAt(n, 2)
	swapped, axes := slices.Clone(in), slices.Concat(first.axesOf(in), second.axesOf(in))
	if len(axes) != 2 || len(in.At(axes)) != 2 {
		matchesSizes(d, n)
		return
	}
	swapped[axes[0]], swapped[axes[1]] = in[axes[1]], in[axes[0]]
	d.Model.Align(swapped, n.out[0])
	d.names(first, in)
	d.names(second, in)
}

// sliceAxis moves a slice to the origin once its axis shrinks.
func sliceAxis(d *Description, n node) {
	in, out, axis := n.operand(0), n.out[0], d.parameterAt(n, 1)
	start, end, step := d.parameterAt(n, 2), d.parameterAt(n, 3), d.parameterAt(n, 4)
	whole, part := in.At(axis.axesOf(in)), out.At(axis.axesOf(in))
	d.Model.Within(out, in)
	d.names(axis, in)
	if len(part) != 1 || !start.known() || !end.known() || !step.known() || d.isDynamic(part[0]) {
		d.keepSizes(slices.Concat(whole, part))
		return
	}
	d.later(func() bool {
		if d.resizes(slices.Concat(whole, part)) {
			start.set(0)
			end.set(d.Sizes(part)...)
			step.set(1)
		}
		return true
	})
}

// symbolicShape updates the static sizes in the map that ends "-> (2, s0, 64)>".
func (d *Description) symbolicShape(n node) {
	at := slices.IndexFunc(n.Tokens, func(t ir.Token) bool { return strings.HasPrefix(t.Text, "affine_map<") })
	in := n.operand(0)
	d.later(func() bool {
		if at < 0 || !d.resizes(in) {
			return !d.resizes(in)
		}
		symbols, sizes, _ := strings.Cut(strings.TrimSuffix(n.Tokens[at].Text, ")>"), "-> (")
		old, kept := source.SplitList(sizes), []string{}
		if len(old) != len(in) {
			return false
		}
		for i, size := range d.Sizes(in) {
			if size == shapes.Dynamic {
				kept = append(kept, old[i])
			} else if size != shapes.Dropped {
				kept = append(kept, strconv.Itoa(size))
			}
		}
		n.Tokens[at].Text = symbols + "-> (" + strings.Join(kept, ", ") + ")>"
		return true
	})
}
