package ir

import (
	"slices"
	"strings"
)

// PruneMetadata removes entries of a {-# ... #-} block, and the sections that are
// left empty. drop is given the keys that lead to each section and entry.
func (op *Op) PruneMetadata(drop func(path []string) bool) {
	text := op.Tokens[0].Text
	changed := false
	body := prune(text[len("{-#")-1:len(text)-len("#-}")+1], nil, func(path []string) bool {
		dropped := drop(path)
		changed = changed || dropped
		return dropped
	})
	if changed {
		op.Tokens[0].Text, op.Gone = "{-#\n"+body+"\n#-}", body == ""
	}
}

func prune(list string, path []string, drop func(path []string) bool) string {
	const deepest = 2 // section, dialect, entry
	var kept []string
	indent := strings.Repeat("  ", len(path)+1)
	for _, item := range Inner(list) {
		key, value, _ := strings.Cut(item, ":")
		here := append(slices.Clip(path), strings.Trim(key, ` "`))
		switch value = strings.TrimSpace(value); {
		case drop(here):
		case len(path) == deepest || !strings.HasPrefix(value, "{"):
			kept = append(kept, indent+item)
		default:
			if body := prune(value, here, drop); body != "" {
				kept = append(kept, indent+key+": {\n"+body+"\n"+indent+"}")
			}
		}
	}
	return strings.Join(kept, ",\n")
}
