package hlo

import (
	"fmt"
	"slices"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
)

// within keeps each axis of part no longer than that of whole, and ties those that are equal.
func (s site) within(part, whole shapes.Tensor) {
	s.Guess("slice", []shapes.Tensor{whole}, []shapes.Tensor{part})
}

func concatenateRule(s site) refit {
	s.Guess("concatenate", s.in, []shapes.Tensor{s.out})
	return func(r resizing) bool {
		return !slices.ContainsFunc(s.in, func(t shapes.Tensor) bool { return !r.dropsAlike(t, s.out) }) &&
			r.renumberKept(s.out, "dimensions")
	}
}

func sliceRule(s site) refit {
	ranges := source.SplitList(strings.Trim(s.get("slice"), "{}"))
	if len(ranges) != len(s.out) || len(ranges) != len(s.in[0]) {
		return nil
	}
	s.within(s.out, s.in[0])
	return func(r resizing) bool {
		var fitted []string
		for i, text := range ranges {
			bounds := append(parseInts(text), 1, 1, 1)
			start, stride, whole, part := bounds[0], bounds[2], r.solution[s.in[0][i]], r.solution[s.out[i]]
			if whole == shapes.Dropped {
				continue
			}
			if part <= 1 || (part-1)*stride >= whole {
				stride = 1
			}
			span := (part-1)*stride + 1
			start = min(start, whole-span)
			fitted = append(fitted, "["+strings.TrimSuffix(fmt.Sprintf("%d:%d:%d", start, start+span, stride), ":1")+"]")
		}
		r.set("slice", "{"+strings.Join(fitted, ", ")+"}")
		return r.dropsAlike(s.in[0], s.out)
	}
}

func dynamicSliceRule(s site) refit {
	s.within(s.out, s.in[0])
	return func(r resizing) bool {
		r.setInts("dynamic_slice_sizes", shapes.Kept(r.sizes(s.out)))
		return r.dropsAlike(s.in[0], s.out) && r.dropStarts(s.in[0], 1)
	}
}

func updateRule(s site) refit {
	s.Align(s.in[0], s.out)
	s.within(s.in[1], s.out)
	return func(r resizing) bool { return r.dropsAlike(s.in[1], s.out) && r.dropStarts(s.in[0], 2) }
}

// dropStarts removes the start indices, from operand first on, of the dimensions that t loses.
func (r resizing) dropStarts(t shapes.Tensor, first int) bool {
	if len(r.operands) != first+len(t) {
		return false
	}
	r.setOperands(r.instruction, without(r.operands, func(i int) bool { return i >= first && r.drops(t[i-first:][:1]) }))
	return true
}

func padRule(s site) refit {
	paddings := strings.Split(s.get("padding"), "x")
	if len(paddings) != len(s.out) || len(paddings) != len(s.in[0]) {
		return nil
	}
	s.within(s.in[0], s.out)
	return func(r resizing) bool {
		var fitted []string
		for i, text := range paddings {
			amounts := append(parseInts(text), 0, 0, 0)
			low, interior, in, out := amounts[0], amounts[2], r.solution[s.in[0][i]], r.solution[s.out[i]]
			if out == shapes.Dropped {
				continue
			}
			if in <= 1 || in+(in-1)*interior > out && min(low, amounts[1]) >= 0 {
				interior = 0
			}
			edges := out - in - (in-1)*interior
			low = max(min(low, max(edges, 0)), min(-in+1, 0))
			fitted = append(fitted, strings.TrimSuffix(fmt.Sprintf("%d_%d_%d", low, edges-low, interior), "_0"))
		}
		r.set("padding", strings.Join(fitted, "x"))
		return fitted != nil && r.dropsAlike(s.in[0], s.out)
	}
}

// indexingKeys names the attributes that gather and scatter have under different names.
type indexingKeys struct{ window, collapsed, indexed, operandBatch, indexBatch string }

// indexing relates an operand, indices into it, and the windows that they select.
// It also returns the operand's dimensions that the windows span.
func (s site) indexing(keys indexingKeys, indices *instruction, windows shapes.Tensor) ([]int, refit) {
	operand, index := s.in[0], s.tensors[indices.id]
	var spanned []int
	for d := range operand {
		if !slices.Contains(s.ints(keys.collapsed), d) && !slices.Contains(s.ints(keys.operandBatch), d) {
			spanned = append(spanned, d)
		}
	}
	vector, window := s.ints("index_vector_dim"), windows.At(s.ints(keys.window))
	if len(window) != len(spanned) || len(vector) != 1 {
		return nil, nil
	}
	s.Align(index.Without(vector), windows.Without(s.ints(keys.window)))
	s.Align(operand.At(s.ints(keys.operandBatch)), index.At(s.ints(keys.indexBatch)))
	s.within(window, operand.At(spanned))
	return spanned, func(r resizing) bool {
		// An index vector of length 1 may be left implicit, if it comes last.
		length := r.sizes(index.At(vector))
		implicit := len(length) == 0 || length[0] == shapes.Dropped && vector[0] == len(index)-1
		r.renumber(windows, keys.window)
		r.renumber(operand, keys.collapsed, keys.operandBatch)
		r.renumber(index, keys.indexBatch, "index_vector_dim")
		return (implicit || length[0] == len(s.ints(keys.indexed))) &&
			r.dropsAlike(window, operand.At(spanned)) && r.renumberKept(operand, keys.indexed)
	}
}

func gatherRule(s site) refit {
	keys := indexingKeys{"offset_dims", "collapsed_slice_dims", "start_index_map", "operand_batching_dims", "start_indices_batching_dims"}
	spanned, fit := s.indexing(keys, s.operands[1], s.out)
	if fit == nil || len(s.ints("slice_sizes")) != len(s.in[0]) {
		return nil
	}
	return func(r resizing) bool {
		sizes := s.ints("slice_sizes")
		for i, size := range r.sizes(s.out.At(s.ints(keys.window))) {
			sizes[spanned[i]] = size
		}
		r.setInts("slice_sizes", without(sizes, func(d int) bool { return r.drops(s.in[0][d : d+1]) }))
		return fit(r)
	}
}

func scatterRule(s site) refit {
	n := len(s.in) / 2
	updates := s.in[len(s.in)-n:]
	for i := range n {
		s.Align(s.in[i], s.in[0])
		s.Align(updates[i], updates[0])
	}
	s.Align(slices.Concat(s.in[:n]...), s.out)
	keys := indexingKeys{
		"update_window_dims", "inserted_window_dims", "scatter_dims_to_operand_dims", "input_batching_dims", "scatter_indices_batching_dims",
	}
	_, fit := s.indexing(keys, s.operands[n], updates[0])
	return fit
}
