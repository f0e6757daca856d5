package mlir

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

var (
	// No op verifies without these, so they are not tried.
	requiredAttrs = source.Set(`value values sym_name function_type callee operandSegmentSizes resultSegmentSizes operand_segment_sizes
		permutation broadcast_dimensions dimensions axis predicate indexing_maps iterator_types dimension_numbers dot_dimension_numbers
		scatter_dimension_numbers slice_sizes window_dimensions start_indices limit_indices edge_padding_low edge_padding_high
		interior_padding iota_dimension comparison_direction call_target_name batch_group_count feature_group_count rng_algorithm
		map lowerBoundMap upperBoundMap step static_offsets static_sizes static_strides static_position static_output_shape
		reassociation new_shape replica_groups left_side lower transpose_a unit_diagonal feature_index epsilon
		min_val max_val dim batch_dims
		dimension k fft_length fft_type sharding in_shardings out_shardings manual_axes result_layouts
		mesh channel_handle position rawConstantIndices elem_type isVolatile addr_space transform.with_named_sequence gpu.container_module`)
	// These have defaults. So have the names with a dialect's prefix.
	optionalAttrs = source.Set(`precision_config fastmath fastmathFlags overflowFlags compare_type indices_are_sorted unique_indices is_stable
		alignment nontemporal arg_attrs res_attrs xla_shape`)
	// These go if they have their default: all ones, or all zeros.
	strideAttrs  = source.Set("stride lhs_dilate rhs_dilate window_strides lhs_dilation rhs_dilation base_dilations window_dilations")
	paddingAttrs = source.Set("pad padding reverse window_reversal")
	// Optional clauses of custom syntax, by their first word.
	optionalClauses = source.Set("inputPrecision evictionPolicy cacheModifier precision algorithm fastmath overflow FLOAT SIGNED UNSIGNED")
)

// dropAttributes tries to remove the attributes that are not known to be optional or required.
var dropAttributes = simplePass("attributes", func(_ *program, e *edit.Editor) []action {
	return attributeEdits(e, e.File.Ops(), doubtful)
})

// need says whether an op verifies without an attribute.
type need int

const (
	optional need = iota
	doubtful
	required
)

var listElement = regexp.MustCompile(`\b(\d+|true|false)\b`)

// onlyHas reports whether a list, in any spelling, has no element but the given ones.
func onlyHas(list string, elements ...string) bool {
	list, _, _ = strings.Cut(list, " : tensor")
	return !slices.ContainsFunc(listElement.FindAllString(list, -1), func(e string) bool { return !slices.Contains(elements, e) })
}

func needFor(op *ir.Op, name, value string) need {
	if need, ok := tritonNeed(op, name, value); ok {
		return need
	}
	switch window := strideAttrs[name] || paddingAttrs[name]; {
	case op.IsHLO() && (strideAttrs[name] && onlyHas(value, "1") || paddingAttrs[name] && onlyHas(value, "0", "false")):
		return optional
	case requiredAttrs[name], onnxNeeds(op, name, value), window && op.Dialect() == "tosa", op.IsHLO() && (window || name == "strides"),
		name == "permutation_map" && op.Generic(),
		op.Dialect() == "sdy" && value == "": // a set of mesh axes looks like a dictionary
		return required
	case optionalAttrs[name] || strings.Contains(name, ".") || op.IsModule():
		return optional
	}
	return doubtful
}

func attributeEdits(e *edit.Editor, ops []*ir.Op, need need) []action {
	var actions []action
	dialects, spread := dialectsOf(ops), spansDevices(ops)
	for _, op := range ops {
		seen := map[string]bool{"sym_visibility": true}
		for _, name := range settingsOf(op, dialects) {
			seen[name] = true
		}
		if spread && op.IsModule() {
			for _, name := range deviceCounts(op) {
				seen[name] = true
			}
		}
		for t := range op.Words() {
			if !ir.IsDict(*t) {
				continue
			}
			for _, entry := range ir.Entries(t.Text) {
				name, value := ir.Entry(entry)
				if !seen[name] && needFor(op, name, value) == need {
					actions = append(actions, func() { dropAttribute(e, op, name) })
				}
				seen[name] = true
			}
		}
	}
	return actions
}

// dropAttribute removes an attribute, and those that are invalid without it.
func dropAttribute(e *edit.Editor, op *ir.Op, name string) {
	switch op.DropAttr(name); {
	case name == "operand_layouts":
		op.DropAttr("result_layouts")
	case op.IsFunc && (strings.HasSuffix(name, ".sharding") || name == "res_attrs"):
		e.Last(op.Unalias) // an argument and its result may now be split differently
	}
}

// decorationEdits remove optional words of custom syntax, and visibilities.
func decorationEdits(e *edit.Editor, ops []*ir.Op) []action {
	var actions []action
	for _, op := range ops {
		if op.Symbol != "" && (len(op.Regions) > 0 || hal.IsExport(op)) && (op.Index("public") == 1 || op.Attr("sym_visibility") == `"public"` || op.IsPrivate() && e.Referrers(op) == nil) {
			actions = append(actions, op.ClearVisibility)
		}
		if arrow := op.Index("->"); op.IsFunc && !op.Generic() && arrow >= 0 && arrow+1 < len(op.Tokens) && strings.Contains(op.Tokens[arrow+1].Text, " {") {
			actions = append(actions, func() {
				if strings.Contains(op.Tokens[op.Index("->")+1].Text, ".sharding") {
					e.Last(op.Unalias)
				}
				op.DropResultAttrs()
			})
		}
		for _, t := range op.Tokens[1:] {
			if word, _, _ := strings.Cut(t.Text, "<"); optionalClauses[word] {
				actions = append(actions, func() { dropClause(op, t.Text) })
			}
		}
	}
	return actions
}

// dropClause removes a word, with the comma before it and the "= value" after it.
func dropClause(op *ir.Op, word string) {
	start := op.Index(word)
	if start < 1 {
		return
	}
	end := start + 1
	if end+1 < len(op.Tokens) && op.Tokens[end].Text == "=" {
		end += 2
	}
	if op.Tokens[start-1].Text == "," {
		start--
	}
	op.Tokens = slices.Delete(op.Tokens, start, end)
}
