package mlir

import (
	"strings"

	"opreduce/formats/mlir/internal/ir"
)

// onnxDefaults has the attributes that decide the type of an ONNX op's result, with the value
// that each has when absent. It is empty if there is none, or if it depends on the op.
var onnxDefaults = map[string]string{
	"value": "", "perm": "", "to": "", "axis": "", "axes": "", "equation": "", "kernel_shape": "", "blocksize": "", "hidden_size": "", "num_outputs": "",
	"strides": "1", "dilations": "1", "group": "1", "keepdims": "1",
	"pads": "0", "output_padding": "0", "ceil_mode": "0", "transA": "0", "transB": "0",
}

// onnxNeeds reports whether an ONNX op would be ill-typed without an attribute. No verifier would say so.
func onnxNeeds(op *ir.Op, name, value string) bool {
	name = strings.TrimPrefix(name, "torch.onnx.")
	standard, decidesType := onnxDefaults[name]
	switch code := op.Code(); {
	case !op.IsONNX() || !decidesType:
		return false
	case name == "kernel_shape":
		return strings.HasSuffix(code, "Pool") // a convolution's kernel shows it
	case name == "axis" && strings.HasSuffix(code, "Softmax"):
		return false
	case name == "axis" && strings.HasSuffix(code, "Normalization"):
		return !strings.HasPrefix(value, "-1 ")
	}
	return standard == "" || !onlyHas(value, standard)
}
