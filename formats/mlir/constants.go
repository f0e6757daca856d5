package mlir

import (
	"regexp"
	"strconv"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// dropWeights turns all huge literals and resources into splats, and removes those
// that nothing uses. It is one edit: if the bug needs some, cuts remove the others in fewer calls.
var dropWeights = pass("huge constants", reduce.FirstOf, func(p *program, e *edit.Editor, level int) ([]action, bool) {
	const worthACall = 1 << 18 // bytes
	if level > 0 || p.size.Bytes-len(p.text) < worthACall {
		return nil, false
	}
	return []action{func() {
		for _, op := range e.File.Ops() {
			l, ok := op.Literal()
			if one := ir.Splat(l.Type.Element, 1); ok && one != "" && (l.IsResource() || strings.Contains(l.Data(), source.Fence)) {
				l.Set(one)
			}
		}
	}}, true
})

// simplifyConstants tries zeros, then splats, then short spellings of floats.
var simplifyConstants = pass("constants", reduce.Halve, func(_ *program, e *edit.Editor, level int) ([]action, bool) {
	const levels = 3
	var actions []action
	ops := e.File.Ops()
	steers := steering(ops)
	for _, op := range ops {
		l, ok := op.Literal()
		if !ok || steers[op] || l.Data() == "" {
			continue
		}
		data := ""
		switch elements := l.Elements(); {
		case level == 0 && op.Mark&graph.Pinned == 0:
			data = ir.Splat(l.Type.Element, 0)
		case level == 1 && len(elements) > 0:
			data = elements[len(elements)-1]
		case level == 1 && !l.IsSplat():
			data = ir.Splat(l.Type.Element, 1)
		case level == 2 && !l.IsResource():
			data = longFloat.ReplaceAllStringFunc(l.Data(), shortFloat)
		}
		if data != "" && (data != l.Data() || l.IsResource()) {
			actions = append(actions, func() { l.Set(data) })
		}
	}
	return actions, level < levels
})

var longFloat = regexp.MustCompile(`\b\d\.\d+e[-+]0[0-3]\b`)

func shortFloat(text string) string {
	value, _ := strconv.ParseFloat(text, 64)
	if text = strconv.FormatFloat(value, 'f', -1, 64); !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// foldSplats replaces an op by the splat that is one of its operands, in the op's
// own shape. That is exact for broadcasts and reshapes, and a fair guess elsewhere.
var foldSplats = simplePass("fold splats", func(_ *program, e *edit.Editor) []action {
	var actions []action
	ops := e.File.Ops()
	feedsOp, steers := map[*ir.Value]bool{}, steering(ops)
	for _, op := range ops {
		for t := range op.Uses() {
			feedsOp[t.Value] = feedsOp[t.Value] || op.Kind == graph.Compute && !edit.NeedsMeaning(op)
		}
	}
	for _, op := range ops {
		if op.Kind != graph.Compute || op.Mark&graph.Matters != 0 || steers[op] || len(op.Results) != 1 || len(op.Regions) > 0 || !feedsOp[op.Results[0]] {
			continue
		}
		if text := splatInPlaceOf(op); text != "" {
			actions = append(actions, func() {
				constant := e.NewConstant(text, op.Results[0].Type)
				e.Replace(op, []*ir.Op{constant})
				e.Forward(op.Results[0], constant.Results[0])
			})
		}
	}
	return actions
})

func splatInPlaceOf(op *ir.Op) string {
	result, ok := ir.ParseShaped(op.Results[0].Type)
	for _, v := range op.Operands() {
		if def := v.Def(); ok && result.Static() && def != nil && def.Mnemonic() == "constant" {
			l, isLiteral := def.Literal()
			if isLiteral && l.IsSplat() && (l.Type.Element == result.Element || plainElement(l.Type.Element) == "i32" && plainElement(result.Element) == "i32") {
				return edit.Literal(def.Dialect(), "dense<"+l.Data()+">", op.Results[0].Type, op)
			}
		}
	}
	return ""
}
