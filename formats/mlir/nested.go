package mlir

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/formats/mlir/internal/nested"
	"opreduce/reduce"
)

// dropEntries removes the entries of lists and dictionaries inside attributes, the outer ones
// first. Attributes that are written alike change alike, since types and layouts must agree.
var dropEntries = reduce.Pass{Name: "nested attributes", List: func(current reduce.Program, level int) *reduce.Edits {
	p := current.(*program)
	entries, deepest := p.entriesAt(level)
	if level > deepest {
		return nil
	}
	return graph.Offer(p.withoutNeededParameters(entries), func(chosen []nested.Entry) reduce.Program {
		dropped := map[nested.Entry]bool{}
		for _, entry := range chosen {
			dropped[anywhere(entry)] = true
		}
		return p.keepingEntries(func(entry nested.Entry) bool { return !dropped[anywhere(entry)] })
	})
}}

func anywhere(entry nested.Entry) nested.Entry {
	entry.Depth, entry.Owner = 0, "" // custom syntax may leave the owner's name out
	return entry
}

// entriesAt returns the entries of one depth that are worth a try, and the greatest depth of any.
func (p *program) entriesAt(depth int) (entries []nested.Entry, deepest int) {
	seen, needs := map[nested.Entry]bool{}, backendNeedsOf(p.text)
	deepest = -1
	filterEntries(p.parse(), func(entry nested.Entry) bool {
		if !seen[anywhere(entry)] && mayGo(entry) && !needs.includes(entry) {
			seen[anywhere(entry)] = true
			if deepest = max(deepest, entry.Depth); entry.Depth == depth {
				entries = append(entries, entry)
			}
		}
		return true
	})
	return entries, deepest
}

func (p *program) keepingEntries(keep func(nested.Entry) bool) reduce.Program {
	e := edit.New(p.parse())
	filterEntries(e.File, keep)
	return p.finish(e)
}

func filterEntries(f *ir.File, keep func(nested.Entry) bool) {
	filter := nested.Filter{Opaque: isOpaqueAttr, Keep: keep}
	for _, alias := range aliasesOf(f) {
		if len(alias.Tokens) > 2 {
			alias.Tokens[2].Text = filter.Value(alias.Tokens[2].Text)
		}
	}
	for _, op := range f.Ops() {
		for t := range op.Words() {
			if op.Dialect() != "sdy" && t.Group == nil && t.Region == nil {
				t.Text = filter.Token(t.Text)
			}
		}
	}
}

// The attributes of these dialects describe dimensions, and have rules of their own.
var dimensionAttr = regexp.MustCompile(`^#(sdy|stablehlo|[cmv]hlo)\.`)

func isOpaqueAttr(nameOrKey string) bool {
	return dimensionAttr.MatchString(nameOrKey) || requiredAttrs[nameOrKey]
}

var (
	// Lists with an element for each operand, result or dimension.
	positionalLists = source.Set(`arg_attrs res_attrs bindings mapping precision_config operand_layouts output_operand_aliases
		tied_operands user_indexing_maps element_types permutations iterator_types indexing_maps`)
	// Lists of numbers, or of lists of them, that are not positional.
	numberSets = source.Set("subgroup_size_choices dma_sizes tile_sizes")
	// Parameters without which IREE's attributes do not parse.
	requiredParameters = source.Set(`arch features wgp compute storage subgroup subgroup_size_choices max_workgroup_sizes
		max_thread_count_per_workgroup max_workgroup_memory_bytes max_workgroup_counts constants bindings pipeline tile_sizes`)
	numeric = regexp.MustCompile(`^[\[\s]*(-?\d|\?|true\b|false\b|\])`)
)

// mayGo reports whether an attribute might be valid, and mean the same, without an entry.
func mayGo(entry nested.Entry) bool {
	const highestRank = 8 // a longer list does not go by dimension
	switch {
	case entry.Kind == nested.Parameter && tritonParameters[entry.Key] && strings.HasPrefix(entry.Owner, "#tt"):
		return false
	case entry.Kind == nested.Parameter:
		return !requiredAttrs[entry.Key] && (!requiredParameters[entry.Key] || entry.Holder[0] == '{')
	case entry.Kind != nested.Element:
		return true
	case !numeric.MatchString(entry.Text):
		return !positionalLists[entry.Key]
	case numberSets[entry.Key] && (entry.Key == "tile_sizes") == (entry.Text[0] == '['):
		return entry.Index > 0
	}
	return entry.Index >= highestRank && !strings.HasPrefix(entry.Text, "[")
}

// withoutNeededParameters leaves out the parameters that the verifier has said their attribute needs.
func (p *program) withoutNeededParameters(entries []nested.Entry) []nested.Entry {
	var asked []parameter
	for _, entry := range entries {
		if entry.Kind == nested.Parameter && !slices.Contains(asked, parameterOf(entry)) {
			asked = append(asked, parameterOf(entry))
		}
	}
	needed := p.input.neededAmong(asked)
	return slices.DeleteFunc(entries, func(entry nested.Entry) bool {
		return entry.Kind == nested.Parameter && slices.Contains(needed, parameterOf(entry))
	})
}

type parameter struct{ owner, key string }

func parameterOf(entry nested.Entry) parameter { return parameter{entry.Owner, entry.Key} }

// neededAmong asks the verifier which parameters p cannot do without. Asked of the input,
// each question comes up once, and its answer does not depend on the order of the search.
func (p *program) neededAmong(parameters []parameter) []parameter {
	if len(parameters) == 0 || p.adviser == nil || p.size.Bytes > largestAsked {
		return nil
	}
	rejected := func(some ...parameter) bool {
		return p.adviser.remembering(some, func() reduce.Program {
			return p.keepingEntries(func(entry nested.Entry) bool {
				return entry.Kind != nested.Parameter || !slices.Contains(some, parameterOf(entry))
			})
		})
	}
	if !rejected(parameters...) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(parameters), func(one parameter) bool { return !rejected(one) })
}
