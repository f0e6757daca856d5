package dims

import (
	"slices"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/edit"
)

// onnxRules has the ops that torch.operator "onnx.NAME" stands for.
var onnxRules = byName([]frameworkRule{
	{`Abs Add And Cast Ceil Clip Cos Div Elu Equal Erf Exp Floor Gelu Greater GreaterOrEqual HardSigmoid HardSwish Identity IsNaN LeakyRelu
		Less LessOrEqual Log Max Min Mod Mul Neg Not Or Pow PRelu Reciprocal Relu Round Sigmoid Sign Sin Softplus Sqrt Sub Sum Tanh Where Xor`, elementwise},
	{"Attention BatchNormalization Einsum Gather GatherElements Gemm InstanceNormalization", matchesSizes},
	{"Flatten Squeeze Unsqueeze", reshapesAtAxes},
	{"MatMul", matmul},
	{"Reshape", func(d *Description, n node) {
		sizes := d.parameterAt(n, 1)
		d.reshapes(n.operand(0), n.out[0])
		d.spells(sizes, n.out[0])
		if slices.Contains(sizes.list, 0) { // it copies the input's size at that position
			d.keepRank(n.operand(0), n.out[0])
		}
	}},
	{"Expand", func(d *Description, n node) {
		d.broadcasts(n.out[0], n.operand(0))
		d.spells(d.parameterAt(n, 1), n.out[0])
	}},
	{"ConstantOfShape", func(d *Description, n node) { d.spells(d.parameterAt(n, 0), n.out[0]) }},
	{"Shape", func(d *Description, n node) { d.keepSizes(slices.Concat(n.operand(0), n.out[0])) }},
	{"Transpose", func(d *Description, n node) { d.permutes(n.operand(0), n.out[0], onnxAttribute(n, "perm")) }},
	{"ArgMax ArgMin Hardmax LogSoftmax Softmax", func(d *Description, n node) { d.reduces(n, onnxAttribute(n, "axis")) }},
	{"ReduceL1 ReduceL2 ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum ReduceSumSquare", func(d *Description, n node) {
		if len(n.operands) > 1 { // since opset 18
			d.reduces(n, d.parameterAt(n, 1))
		} else {
			d.reduces(n, onnxAttribute(n, "axes"))
		}
	}},
	{"Concat", func(d *Description, n node) {
		d.Model.Guess("concat", n.in, n.out)
		d.names(onnxAttribute(n, "axis"), n.out[0])
		for _, in := range n.in {
			d.sameRank(in, n.out[0])
		}
	}},
	{"LayerNormalization RMSNormalization", func(d *Description, n node) {
		d.broadcasts(n.operand(0), slices.Concat(n.in, n.out)...)
		d.names(onnxAttribute(n, "axis"), n.operand(0))
	}},
	{"Conv", func(d *Description, n node) {
		window := tail(n.operand(1), max(len(n.operand(1))-2, 0))
		d.convolves(n, onnxAttribute(n, "strides"), onnxAttribute(n, "dilations"), onnxAttribute(n, "group"))
		if strings.Contains(n.Attr("torch.onnx.auto_pad"), "SAME") {
			d.keepSizes(window)
		} else if sizes := onnxAttribute(n, "kernel_shape"); sizes.known() {
			d.spells(sizes, window)
		}
	}},
	{"AveragePool LpPool MaxPool", func(d *Description, n node) {
		d.pools(n, onnxAttribute(n, "kernel_shape"), onnxAttribute(n, "strides"))
	}},
	{"GlobalAveragePool GlobalMaxPool", func(d *Description, n node) { d.reduces(n, parameter{}) }},
	{"GridSample", func(d *Description, n node) {
		in, grid, out := n.operand(0), n.operand(1), n.out[0]
		d.Model.Align(in.At([]int{0, 1}), out)
		d.Model.Align(head(grid, 1), out.Without([]int{1}))
		d.keepSizes(tail(grid, 1))
		d.keepRank(in, grid, out)
	}},
})

// onnx reports false for an op that it knows nothing about.
func (d *Description) onnx(n node) bool {
	var parameters shapes.Tensor
	for i, in := range n.in {
		if edit.IsParameter(n.Op, i) {
			parameters = append(parameters, in...)
		}
	}
	d.keepSizes(parameters)
	switch rule := onnxRules[strings.TrimPrefix(n.Code(), "onnx.")]; {
	case len(n.out) == 0:
		return false
	case rule != nil:
		rule(d, n)
	case edit.NeedsMeaning(n.Op):
		d.keepsDifferences(n)
	default:
		return false
	}
	return true
}
