package dims

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

// A parameter is the integers that tell a torch or ONNX op which axes or sizes to use. They may be
// an attribute, a constant operand or a list of such. The zero value stands for one that is absent or computed.
type parameter struct {
	list  []int
	write func(list []int)
}

// computed stands in a list for an element that is no constant.
const computed = math.MinInt

func (p parameter) known() bool { return p.write != nil && !slices.Contains(p.list, computed) }

func (p parameter) at(i, otherwise int) int { return numbers{list: p.list}.at(i, otherwise) }

func (p parameter) set(list ...int) {
	if p.write != nil && !slices.Equal(list, p.list) {
		p.write(list)
	}
}

// axesOf returns the list as positions in t, where a negative one counts from the end.
func (p parameter) axesOf(t shapes.Tensor) []int {
	axes := slices.Clone(p.list)
	for i, axis := range axes {
		if axis < 0 {
			axes[i] += len(t)
		}
	}
	return axes
}

// onnxAttribute reads torch.onnx.NAME = 1 : si64, or a list of such.
func onnxAttribute(n node, name string) parameter {
	name = "torch.onnx." + name
	value := n.Attr(name)
	if value == "" {
		return parameter{}
	}
	return parameter{integers(value), func(list []int) {
		text := source.JoinInts(list, " : si64, ")
		if len(list) > 0 {
			text += " : si64"
		}
		if value[0] == '[' {
			text = "[" + text + "]"
		}
		n.SetAttr(name, text)
	}}
}

// parameterAt reads an operand. It is written as a new constant, since other ops may use the old one.
func (d *Description) parameterAt(n node, i int) parameter {
	if i < 0 || i >= len(n.operands) || n.operands[i].Def() == nil || n.Generic() {
		return parameter{}
	}
	replace := func(v *ir.Value) {
		slices.Collect(n.Uses())[i].Value = v
	}
	integer := func(value int) *ir.Value {
		return d.editor.ValueBefore(n.Op, "torch.constant.int "+strconv.Itoa(value), "!torch.int")
	}
	switch def := n.operands[i].Def(); {
	case def.Name == "torch.constant.int":
		return parameter{[]int{torchInteger(n.operands[i])}, func(list []int) { replace(integer(parameter{list: list}.at(0, 0))) }}
	case def.Name == "torch.prim.ListConstruct" && n.operands[i].Type == "!torch.list<int>":
		var old []int
		var unknown []*ir.Value
		for _, v := range def.Operands() {
			if old = append(old, torchInteger(v)); old[len(old)-1] == computed {
				unknown = append(unknown, v)
			}
		}
		return parameter{old, func(list []int) {
			var elements []*ir.Value
			for _, value := range list {
				if value != computed {
					elements = append(elements, integer(value))
				} else {
					elements, unknown = append(elements, unknown[0]), unknown[1:]
				}
			}
			each := func(text string) string { return strings.Join(slices.Repeat([]string{text}, len(list)), ", ") }
			text := strings.TrimSpace("torch.prim.ListConstruct "+each("%v")) + " : (" + each("!torch.int") + ") -> !torch.list<int>"
			replace(d.editor.ValueBefore(n.Op, text, "!torch.list<int>", elements...))
		}}
	case n.IsONNX() && i == len(n.operands)-1:
		if old := d.integerTensor(def); old != nil {
			return parameter{old, func(list []int) { d.last = append(d.last, func() { d.replaceLastOperand(n, list) }) }}
		}
	}
	return parameter{}
}

func torchInteger(v *ir.Value) int {
	if def := v.Def(); def != nil && def.Name == "torch.constant.int" {
		if value, err := strconv.Atoi(ir.Text(slices.DeleteFunc(slices.Clone(def.Tokens[1:]), ir.IsLocation))); err == nil {
			return value
		}
	}
	return computed
}

// integerTensor returns the elements of a short constant of si64, or nil.
func (d *Description) integerTensor(op *ir.Op) []int {
	const longest, width = 16, 8
	l, ok := op.Literal()
	if !ok || l.Type.Element != "si64" || len(l.Type.Sizes) != 1 || l.Type.Sizes[0] < 1 || l.Type.Sizes[0] > longest {
		return nil
	}
	count, list := l.Type.Sizes[0], integers(l.Data())
	switch {
	case l.IsResource():
		list = nil
		// A blob starts with four bytes that give its alignment.
		if m := regexp.MustCompile(`[\s{,]"?` + regexp.QuoteMeta(strings.Trim(l.Data(), `"`)) + `"?: "0x\w{8}(\w*)"`).FindStringSubmatch(d.metadata); m != nil {
			data, _ := hex.DecodeString(m[1])
			for ; len(data) >= width; data = data[width:] {
				list = append(list, int(int64(binary.LittleEndian.Uint64(data))))
			}
		}
	case l.IsSplat():
		list = slices.Repeat(list, count)
	}
	if len(list) != count {
		return nil
	}
	return list
}

// replaceLastOperand gives an ONNX op a new constant, whose type may differ.
func (d *Description) replaceLastOperand(n node, list []int) {
	t := fmt.Sprintf("!torch.vtensor<[%d],si64>", len(list))
	data := "[" + source.JoinInts(list, ", ") + "]"
	if len(list) <= 1 {
		data = strings.Trim(data, "[]")
	}
	text := fmt.Sprintf(`torch.operator "onnx.Constant"() {torch.onnx.value = dense<%s> : tensor<%dxsi64>} : () -> %s`, data, len(list), t)
	change := ir.Dropping(len(n.operands) - 1)
	change.Add = []*ir.Value{d.editor.ValueBefore(n.Op, text, t)}
	n.EditOperands(change)
}
