package edit

import (
	"strings"

	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// isGeneric reports whether new ops beside user should be in generic form.
func isGeneric(user *ir.Op) bool {
	if fn := user.Func(); fn != nil {
		return fn.Generic()
	}
	return user.Generic()
}

var torchConstants = map[string]string{
	"!torch.int": "int 1", "!torch.float": "float 1.0", "!torch.bool": "bool false", "!torch.none": "none",
}

// constantText spells an op that makes a value of type t out of nothing, in a
// dialect that suits its user. It returns nothing if it knows none.
func (e *Editor) constantText(t string, user *ir.Op) string {
	shaped, isShaped := ir.ParseShaped(t)
	nullary := func(name, custom string) string {
		if isGeneric(user) {
			return `"` + name + `"() : () -> ` + t
		}
		return name + custom + " : " + t
	}
	switch dialect := user.Dialect(); {
	case dialect == "llvm" || strings.HasPrefix(t, "!llvm."):
		return nullary("llvm.mlir.zero", "")
	case dialect == "spirv":
		return nullary("spirv.Undef", "")
	case dialect == "vm" && (t == "i32" || t == "i64"):
		return "vm.const." + t + ".zero"
	case torchConstants[t] != "":
		return "torch.constant." + torchConstants[t]
	case (t == "index" || t == "i32" || t == "i64") && e.Dispatch(user.Parent()) != nil && user.Name != hal.Subspan:
		return Literal("arith", e.Dispatch(user.Parent()).LeastSize(), t, user) // it may be a size
	case !isShaped:
		if value := filling(t); value != "" && !strings.ContainsAny(t, "<su") {
			return Literal("arith", value, t, user)
		}
		return ""
	case !shaped.Static() || filling(shaped.Element) == "" || shaped.Rest != "" || shaped.Kind[0] == '!' && !shaped.IsTorch():
		return ""
	case shaped.Kind == "memref":
		if isGeneric(user) {
			return `"memref.alloc"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ` + t
		}
		return "memref.alloc() : " + t
	}
	value := "dense<" + filling(shaped.Element) + ">"
	if shaped.IsTorch() {
		shaped.Kind = "tensor"
		return "torch.vtensor.literal(" + value + " : " + shaped.String() + ") : " + t
	}
	if e.hlo != "" && shaped.Kind == "tensor" {
		return Literal(e.hlo, value, t, user)
	}
	if strings.Contains(shaped.Element, "ui") || strings.Contains(shaped.Element, "si") {
		return "" // arith takes signless integers only
	}
	return Literal("arith", value, t, user)
}

// filling is 0 for integers, which may be indices, and 1 for what may be a divisor.
func filling(element string) string {
	if ir.IsFloat(element) {
		return ir.Splat(element, 1)
	}
	return ir.Splat(element, 0)
}

// hloDialect returns the kind of HLO that a file starts with, or nothing.
func hloDialect(f *ir.File) (dialect string) {
	f.Root.Walk(func(op *ir.Op) bool {
		if dialect == "" && op.IsHLO() {
			dialect = strings.Replace(op.Dialect(), "chlo", "stablehlo", 1)
		}
		return dialect == ""
	})
	return dialect
}

// Literal spells a constant op of a dialect, in the form that suits user.
func Literal(dialect, value, t string, user *ir.Op) string {
	if t != "i1" {
		value += " : " + t
	}
	if isGeneric(user) {
		return `"` + dialect + `.constant"() <{value = ` + value + "}> : () -> " + t
	}
	return dialect + ".constant " + value
}
