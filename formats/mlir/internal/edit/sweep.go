package edit

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// sweepSymbols removes the symbols that nothing names any more. A function that still
// has ops may hold the bug, so it stays, and becomes public lest the compiler drop it.
func (e *Editor) sweepSymbols() {
	named := map[*ir.Op]bool{}
	var symbols []*ir.Op
	e.File.Root.Walk(func(op *ir.Op) bool {
		for _, symbol := range op.Refs {
			named[symbol] = named[symbol] || !op.Gone
		}
		if op.Symbol != "" && !op.Gone {
			symbols = append(symbols, op)
		}
		return !op.Gone
	})
	left := len(slices.DeleteFunc(slices.Clone(symbols), func(op *ir.Op) bool { return e.funcs[op] == nil }))
	for _, op := range slices.Backward(symbols) {
		wasNamed, fn := len(e.referrers[op]) > 0, e.funcs[op]
		switch {
		case named[op] || op.Mark&graph.Pinned != 0 || hal.IsExport(op):
		case fn == nil:
			op.Gone = wasNamed && len(op.Regions) == 0
		case left > 1 && fn.size > 1 && isEmpty(op) && fn.freeArgs:
			op.Gone = true
			left--
		case wasNamed && op.IsPrivate():
			op.ClearVisibility()
		}
	}
}

func isEmpty(fn *ir.Op) bool {
	return !slices.ContainsFunc(fn.Regions[0].Ops(), func(op *ir.Op) bool {
		return !op.Gone && (!op.IsTerminator() || op.Mark&graph.Pinned != 0)
	}) && !slices.ContainsFunc(fn.FuncArgs(), func(v *ir.Value) bool { return v.Stray })
}

// sweepTop removes the aliases and resources that nothing uses, and the parts of a
// split file that are empty.
func sweepTop(f *ir.File) {
	var kept []*ir.Op
	var parts [][]*ir.Op
	start := 0
	for i, op := range f.Top() {
		if op.Role == ir.Split {
			parts, start = append(parts, f.Top()[start:i]), i
		}
	}
	parts = append(parts, f.Top()[start:])
	// Backwards, since a tool that does not split lets a part use earlier aliases.
	u := usage{aliases: map[string]bool{}, resources: map[string]bool{}}
	if slices.ContainsFunc(f.Top(), func(op *ir.Op) bool { return op.Role == ir.Alias || op.Role == ir.Metadata }) {
		for _, part := range slices.Backward(parts) {
			u.sweep(part)
		}
	}
	for _, part := range parts {
		part = slices.DeleteFunc(slices.Clone(part), func(op *ir.Op) bool { return op.Gone || op.Role == ir.Split && kept == nil })
		if slices.ContainsFunc(part, func(op *ir.Op) bool { return op.Role != ir.Split }) {
			kept = append(kept, part...)
		}
	}
	if !slices.ContainsFunc(kept, func(op *ir.Op) bool { return op.Role == ir.Operation }) {
		kept = nil
	}
	if f.Root.Entry().Ops = kept; kept != nil {
		kept[0].Space = strings.TrimLeft(kept[0].Space, " \t\r\n")
	}
}

type usage struct{ aliases, resources map[string]bool }

var resourceKey = regexp.MustCompile(`resource<"?([^">]+)`)

// add enters the aliases and resources that a text uses.
func (u usage) add(text string) {
	ir.Names(text, "#!", func(start, end int) { u.aliases[text[start:end]] = true })
	if strings.Contains(text, "resource<") {
		for _, m := range resourceKey.FindAllStringSubmatch(text, -1) {
			u.resources[m[1]] = true
		}
	}
}

func (u usage) sweep(part []*ir.Op) {
	for _, op := range ir.WithNested(part) {
		for t := range op.Words() {
			u.add(t.Text)
		}
	}
	// An alias can only use earlier ones.
	for _, op := range slices.Backward(part) {
		if op.Role != ir.Alias {
			continue
		}
		if op.Gone = !u.aliases[op.Name]; !op.Gone {
			delete(u.aliases, op.Name)
			for t := range ir.Flat(op.Tokens[1:]) {
				u.add(t.Text)
			}
		}
	}
	for _, op := range part {
		if op.Role == ir.Metadata {
			op.PruneMetadata(func(path []string) bool {
				return len(path) == 3 && path[0] == "dialect_resources" && path[1] == "builtin" && !u.resources[path[2]]
			})
		}
	}
}
