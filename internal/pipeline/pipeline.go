// Package pipeline edits MLIR's textual pass pipelines, such as
// builtin.module(inline,func.func(cse,canonicalize{top-down=false})).
package pipeline

import (
	"slices"
	"strings"
)

// Passes returns the leaf passes in order, each with its options.
func Passes(pipeline string) []string {
	var passes []string
	filter(pipeline, func(pass string) bool {
		passes = append(passes, pass)
		return true
	})
	return passes
}

// Without returns the pipeline less the passes at the given positions in Passes.
// Nests that are left empty go too, except for the outermost anchor.
func Without(pipeline string, drop []int) string {
	if len(drop) == 0 {
		return pipeline
	}
	position := -1
	rest := filter(pipeline, func(string) bool {
		position++
		return !slices.Contains(drop, position)
	})
	if items := split(pipeline); rest == "" && len(items) == 1 {
		if anchor, _, ok := nest(items[0]); ok {
			return anchor + "()"
		}
	}
	return rest
}

func filter(list string, keep func(pass string) bool) string {
	var kept []string
	for _, item := range split(list) {
		if anchor, inner, ok := nest(item); ok {
			if inner = filter(inner, keep); inner != "" {
				kept = append(kept, anchor+"("+inner+")")
			}
		} else if keep(item) {
			kept = append(kept, item)
		}
	}
	return strings.Join(kept, ",")
}

// nest takes anchor(inner) apart. A parenthesis inside options opens no nest.
func nest(item string) (anchor, inner string, ok bool) {
	open := strings.IndexAny(item, "({")
	if open < 0 || item[open] != '(' || !strings.HasSuffix(item, ")") {
		return "", "", false
	}
	return strings.TrimSpace(item[:open]), item[open+1 : len(item)-1], true
}

// split cuts a list at the commas that are outside brackets and quotes.
func split(list string) []string {
	var items []string
	depth, start := 0, 0
	for i := 0; i <= len(list); i++ {
		switch {
		case i == len(list) || list[i] == ',' && depth == 0:
			if item := strings.TrimSpace(list[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		case list[i] == '"' || list[i] == '\'':
			i += 1 + strings.IndexByte(list[i+1:], list[i])
		case list[i] == '(' || list[i] == '{':
			depth++
		case list[i] == ')' || list[i] == '}':
			depth--
		}
	}
	return items
}
