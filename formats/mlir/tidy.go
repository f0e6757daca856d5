package mlir

import (
	"slices"
	"strings"
	"sync"

	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// A convention counts how often a file breaks a rule of style, and mends the file if asked.
type convention func(f *ir.File, mend bool) int

var conventions = []convention{layout, valueNames, symbolNames}

// tidyUp holds the edits that nearly always succeed, so that they take one call together.
var tidyUp = simplePass("attributes and names", func(p *program, e *edit.Editor) []action {
	ops := e.File.Ops()
	actions := slices.Concat(attributeEdits(e, ops, optional), decorationEdits(e, ops), locationEdits(ops), aliasEdits(e, ops), moduleEdits(e.File, ops), yieldEdits(e, ops))
	for i, c := range conventions {
		if !p.tidy[i] {
			actions = append(actions, func() { c(e.File, true) })
		}
	}
	return actions
})

func locationEdits(ops []*ir.Op) []action {
	for _, op := range ops {
		for t := range op.Words() {
			if ir.IsLocation(*t) {
				return []action{func() {
					for _, op := range ops {
						op.EditLists(func(tokens []ir.Token) []ir.Token { return slices.DeleteFunc(tokens, ir.IsLocation) })
					}
				}}
			}
		}
	}
	return nil
}

// aliasEdits write out the aliases that are used once, and those of shaped types,
// which hide them from the other passes.
func aliasEdits(e *edit.Editor, ops []*ir.Op) []action {
	aliases := aliasesOf(e.File)
	if len(aliases) == 0 {
		return nil
	}
	// Each alias comes before its users, so one sweep writes out nested ones too.
	all := slices.Concat(aliases, ops)
	uses, definitions, chosen := map[string]int{}, map[string]int{}, map[string]*ir.Op{}
	rewrite := func(with func(name string) string) {
		for _, op := range all {
			for t := range op.Words() {
				if t != &op.Tokens[0] {
					t.Text = ir.ReplaceNames(t.Text, "#!", with)
				}
			}
		}
	}
	rewrite(func(name string) string {
		uses[name]++
		return name
	})
	for _, alias := range aliases {
		definitions[alias.Name]++
	}
	writeOut := sync.OnceFunc(func() {
		e.Last(func() {
			rewrite(func(name string) string {
				if alias := chosen[name]; alias != nil {
					return ir.OneLine(alias.Tokens[2].Text)
				}
				return name
			})
		})
	})
	var actions []action
	for _, alias := range aliases {
		if len(alias.Tokens) == 3 && !ir.IsLocation(alias.Tokens[2]) && definitions[alias.Name] == 1 && (uses[alias.Name] <= 1 || hidesShape(alias)) {
			actions = append(actions, func() {
				chosen[alias.Name] = alias
				writeOut()
			})
		}
	}
	return actions
}

func hidesShape(alias *ir.Op) bool {
	value := alias.Tokens[len(alias.Tokens)-1].Text
	_, ok := ir.ParseShaped(value)
	return ok || hal.CanBind(value)
}

// moduleEdits remove the name of the outer module, and the module itself.
func moduleEdits(f *ir.File, ops []*ir.Op) []action {
	module := wrapperOf(f)
	if module == nil || len(module.Regions) != 1 || len(module.Regions[0].Blocks) != 1 {
		return nil
	}
	var actions []action
	if module.Symbol != "" {
		actions = append(actions, func() {
			module.Symbol = ""
			module.SetAttr("sym_name", "")
			module.Tokens = slices.DeleteFunc(module.Tokens, func(t ir.Token) bool { return t.Text[0] == '@' })
		})
	}
	if text := module.Text(); strings.Contains(text, "gpu.container_module") || strings.Contains(text, "transform.with_named_sequence") || strings.Contains(text, "ttg.num-warps") {
		return actions // ops inside it look for these
	}
	if settingsOf(module, dialectsOf(ops)) != nil || deviceCounts(module) != nil && spansDevices(ops) {
		return actions
	}
	return append(actions, func() {
		top, body := module.Block, module.Regions[0].Entry().Ops
		for _, op := range body {
			op.Block = top
		}
		i := slices.Index(top.Ops, module)
		top.Ops = slices.Replace(top.Ops, i, i+1, body...)
	})
}
