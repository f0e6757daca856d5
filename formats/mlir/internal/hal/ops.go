// Package hal knows how an IREE dispatch meets the outside. A dispatch is a function without
// arguments or results, which an executable exports. It reads and writes buffers, called
// bindings, and reads integers, called constants. Its pipeline layout declares both.
package hal

import (
	"slices"
	"strings"

	"opreduce/formats/mlir/internal/ir"
)

// The ops that name a binding or a constant.
const (
	Subspan      = "hal.interface.binding.subspan"
	ConstantLoad = "hal.interface.constant.load"
)

// The ops that move a tensor out of and into a memref.
const (
	BufferLoad  = "iree_codegen.load_from_buffer"
	BufferStore = "iree_codegen.store_to_buffer"
)

// Config is the op that says how to launch a dispatch, once its strategy is chosen.
const Config = "iree_codegen.dispatch_config"

// IsLoad reports whether op reads a tensor from a binding.
func IsLoad(op *ir.Op) bool {
	return op.Name == BufferLoad || strings.HasSuffix(op.Name, ".dispatch.tensor.load")
}

// IsStore reports whether op writes a tensor, its first operand, to a binding.
func IsStore(op *ir.Op) bool {
	return (op.Name == BufferStore || strings.HasSuffix(op.Name, ".dispatch.tensor.store")) && len(op.Operands()) > 1
}

// IsWorkload reports whether op ties a size to an argument of the workgroup count.
// Every dynamic size that is spread over workgroups must come from such an op.
func IsWorkload(op *ir.Op) bool { return strings.HasSuffix(op.Name, ".dispatch.workload.ordinal") }

// IsExport reports whether op declares a dispatch, or says how to launch it. It has the dispatch's name.
func IsExport(op *ir.Op) bool {
	return op != nil && (op.Name == "hal.executable.export" || op.Name == Config)
}

// InExecutable reports whether op is part of an executable, at any stage of the compiler.
func InExecutable(op *ir.Op) bool {
	for op = op.Parent(); op != nil; op = op.Parent() {
		if strings.Contains(op.Name, ".executable") {
			return true
		}
	}
	return false
}

// HasBindings reports whether a function with a body uses a binding.
func HasBindings(fn *ir.Op) bool {
	return slices.ContainsFunc(fn.Regions[0].Entry().Ops, func(op *ir.Op) bool { return op.Name == Subspan })
}

// ExportsOf returns the ops that declare a function.
func ExportsOf(fn *ir.Op) []*ir.Op {
	module := fn.Parent()
	if module == nil || !InExecutable(fn) {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(module.Block.Ops, fn.Block.Ops), func(op *ir.Op) bool {
		return !IsExport(op) || op.Symbol != fn.Symbol
	})
}
