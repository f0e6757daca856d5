package mlir

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// abbreviated prints a file with aliases for the pipeline layouts and the types that it repeats,
// as IREE's own tests do. Only the candidate has them, since they would hide shapes from the passes.
// It changes the tree, and returns nothing for a file that has no dispatch.
func abbreviated(f *ir.File) string {
	ops := f.Ops()
	if !slices.ContainsFunc(ops, hal.IsExport) || slices.ContainsFunc(f.Top(), func(op *ir.Op) bool { return op.Role == ir.Split }) {
		return ""
	}
	var values []string
	uses := map[string][]*ir.Token{}
	for _, op := range ops {
		for t := range op.Words() {
			if value := strings.TrimSuffix(strings.TrimPrefix(t.Text, "("), ")"); aliasStem(value) != "" {
				if uses[value] == nil {
					values = append(values, value)
				}
				uses[value] = append(uses[value], t)
			}
		}
	}
	taken := map[string]bool{}
	for _, alias := range aliasesOf(f) {
		taken[alias.Name] = true
	}
	// Layouts come first, so that a file keeps its order when they have become aliases of its own.
	slices.SortStableFunc(values, func(a, b string) int { return int(aliasStem(b)[0]) - int(aliasStem(a)[0]) })
	var definitions strings.Builder
	for _, value := range values {
		const nameTokens = 2
		if n, length := len(uses[value]), source.Tokens(value); n*length <= n*nameTokens+nameTokens+1+length {
			continue
		}
		name := aliasStem(value)
		for i := 1; taken[name]; i++ {
			name = aliasStem(value) + strconv.Itoa(i)
		}
		taken[name] = true
		for _, t := range uses[value] {
			t.Text = strings.Replace(t.Text, value, name, 1)
		}
		definitions.WriteString(name + " = " + value + "\n")
	}
	ops[0].Space += definitions.String()
	return f.String()
}

// aliasStem returns a name for a layout or a type, and nothing for other text.
func aliasStem(text string) string {
	switch open := strings.IndexByte(text, '<'); {
	case open < 0 || source.GroupEnd(text, open) != len(text):
	case text[:open] == hal.LayoutName:
		return "#layout"
	case text[:open] == "tensor" || text[:open] == "memref":
		return "!" + text[:open]
	case strings.HasSuffix(text[:open], ".dispatch.tensor"):
		return "!binding"
	}
	return ""
}
