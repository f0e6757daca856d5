package hal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/ir"
)

// The functions here spell new ops for ir.NewOp. In their texts, %n stands for each dynamic size in turn.

// DynamicSizes counts the sizes that an op must give for a type.
func DynamicSizes(t string) (n int) {
	ir.ReplaceShaped(t, func(written string, s ir.Shaped) string {
		n += len(slices.DeleteFunc(s.Sizes, func(size int) bool { return size != shapes.Dynamic }))
		return written
	})
	return n
}

func sizeList(t string) string {
	return strings.Join(slices.Repeat([]string{"%n"}, DynamicSizes(t)), ", ")
}

func withSizes(t string) string {
	if DynamicSizes(t) == 0 {
		return t
	}
	return t + "{" + sizeList(t) + "}"
}

// EmptyText spells a tensor that has no content.
func EmptyText(t string) string { return "tensor.empty(" + sizeList(t) + ") : " + t }

// CanBind reports whether a subspan can have the type.
func CanBind(t string) bool {
	if s, ok := ir.ParseShaped(t); ok {
		return s.Kind == "memref" && !strings.Contains(s.Rest, "address_space") && !strings.Contains(s.Rest, "Workgroup")
	}
	return strings.Contains(t, ".dispatch.tensor<")
}

// SubspanText spells the whole of a binding.
func (d *Dispatch) SubspanText(binding int, t string) string {
	return fmt.Sprintf("%s layout(%s) binding(%d) : %s", Subspan, d.written, binding, withSizes(t))
}

// ConstantText spells the load of a constant as an index.
func (d *Dispatch) ConstantText(number int) string {
	return fmt.Sprintf("%s layout(%s) ordinal(%d) : index", ConstantLoad, d.written, number)
}

// BindingType returns the type of a subspan that holds a tensor.
func (d *Dispatch) BindingType(tensor ir.Shaped, access string) string {
	if d.TensorDialect == "" {
		tensor.Kind = "memref"
		return tensor.String()
	}
	return "!" + d.TensorDialect + ".dispatch.tensor<" + access + ":" + tensor.String() + ">"
}

// LoadText spells the load of a whole tensor from a subspan %b of the given type.
func (d *Dispatch) LoadText(tensor ir.Shaped, binding string) string {
	if d.TensorDialect == "" {
		return fmt.Sprintf("%s %%b : %s -> %s", BufferLoad, binding, tensor)
	}
	return fmt.Sprintf("%s.dispatch.tensor.load %%b, %s : %s -> %s", d.TensorDialect, wholeSlice(tensor), withSizes(binding), tensor)
}

// StoreText spells the store of a whole tensor %v to a subspan %b of the given type.
func (d *Dispatch) StoreText(tensor ir.Shaped, binding string) string {
	if d.TensorDialect == "" {
		return fmt.Sprintf("%s %%v, %%b : %s into %s", BufferStore, tensor, binding)
	}
	return fmt.Sprintf("%s.dispatch.tensor.store %%v, %%b, %s : %s -> %s", d.TensorDialect, wholeSlice(tensor), tensor, withSizes(binding))
}

func wholeSlice(tensor ir.Shaped) string {
	var offsets, sizes, strides []string
	for _, size := range tensor.Sizes {
		text := strconv.Itoa(size)
		if size == shapes.Dynamic {
			text = "%n"
		}
		offsets, sizes, strides = append(offsets, "0"), append(sizes, text), append(strides, "1")
	}
	return fmt.Sprintf("offsets = [%s], sizes = [%s], strides = [%s]", strings.Join(offsets, ", "), strings.Join(sizes, ", "), strings.Join(strides, ", "))
}
