package hlo

import (
	"fmt"
	"slices"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
)

func concatenateRule(s site) refit {
	s.Guess("concatenate", s.in, []shapes.Tensor{s.out})
	return func(r resizing) bool {
		return !slices.ContainsFunc(s.in, func(t shapes.Tensor) bool { return !r.DropsAlike(t, s.out) }) &&
			r.renumberKept(s.out, "dimensions")
	}
}

func sliceRule(s site) refit {
	ranges := source.SplitList(strings.Trim(s.get("slice"), "{}"))
	if len(ranges) != len(s.out) || len(ranges) != len(s.in[0]) {
		return nil
	}
	s.Within(s.out, s.in[0])
	return func(r resizing) bool {
		var fitted []string
		for i, text := range ranges {
			bounds := append(parseInts(text), 1, 1, 1) // start, limit and a stride that may be left out
			start, stride, whole, part := bounds[0], bounds[2], r.Solution[s.in[0][i]], r.Solution[s.out[i]]
			if whole != shapes.Dropped {
				fitted = append(fitted, "["+shapes.FitRange(start, stride, part, whole).String()+"]")
			}
		}
		r.set("slice", braced(fitted))
		return r.DropsAlike(s.in[0], s.out)
	}
}

func dynamicSliceRule(s site) refit {
	s.Within(s.out, s.in[0])
	return func(r resizing) bool {
		r.setInts("dynamic_slice_sizes", shapes.Kept(r.Sizes(s.out)))
		return r.DropsAlike(s.in[0], s.out) && r.dropStarts(s.in[0], 1)
	}
}

func updateRule(s site) refit {
	s.Align(s.in[0], s.out)
	s.Within(s.in[1], s.out)
	return func(r resizing) bool { return r.DropsAlike(s.in[1], s.out) && r.dropStarts(s.in[0], 2) }
}

// dropStarts removes the start indices, from operand first on, of the dimensions that t loses.
func (r resizing) dropStarts(t shapes.Tensor, first int) bool {
	if len(r.operands) != first+len(t) {
		return false
	}
	r.setOperands(r.instruction, without(r.operands, func(i int) bool { return i >= first && r.Drops(t[i-first:][:1]) }))
	return true
}

// padRule lets the padding take up whatever the sizes become.
func padRule(s site) refit {
	paddings := strings.Split(s.get("padding"), "x")
	if len(paddings) != len(s.out) || len(paddings) != len(s.in[0]) {
		return nil
	}
	s.Within(s.in[0], s.out)
	return func(r resizing) bool {
		var fitted []string
		for i, text := range paddings {
			amounts := append(parseInts(text), 0, 0, 0) // low, high and an interior that may be left out
			low, interior, in, out := amounts[0], amounts[2], r.Solution[s.in[0][i]], r.Solution[s.out[i]]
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
		return fitted != nil && r.DropsAlike(s.in[0], s.out)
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
	s.Within(window, operand.At(spanned))
	return spanned, func(r resizing) bool {
		// An index vector of length 1 may be left implicit, if it comes last.
		length := r.Sizes(index.At(vector))
		implicit := len(length) == 0 || length[0] == shapes.Dropped && vector[0] == len(index)-1
		r.renumber(windows, keys.window)
		r.renumber(operand, keys.collapsed, keys.operandBatch)
		r.renumber(index, keys.indexBatch, "index_vector_dim")
		return (implicit || length[0] == len(s.ints(keys.indexed))) &&
			r.DropsAlike(window, operand.At(spanned)) && r.renumberKept(operand, keys.indexed)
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
		for i, size := range r.Sizes(s.out.At(s.ints(keys.window))) {
			sizes[spanned[i]] = size
		}
		r.setInts("slice_sizes", r.KeptOf(sizes, s.in[0]))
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
