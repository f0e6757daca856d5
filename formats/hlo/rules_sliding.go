package hlo

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
)

// slide relates the axes that a window slides over to its own and to the result's.
func (s site) slide(w window, in, kernel, out shapes.Tensor, inSizes, outSizes []int) {
	for i, a := range w {
		switch {
		case inSizes[i] == outSizes[i]:
			s.Align(in[i:i+1], out[i:i+1])
		case a.baseDilation > 1:
			s.Sum(out[i], in[i:i+1], []int{a.baseDilation})
		case a.low == 0 && a.high == 0:
			s.Sum(in[i], shapes.Tensor{out[i], kernel[i]}, []int{a.stride, a.dilation})
		case a.stride > 1:
			s.Sum(in[i], out[i:i+1], []int{a.stride})
		}
	}
}

// fitWindow restates a window for the new sizes, less the dimensions that are dropped.
func (r resizing) fitWindow(w window, in, kernel, out shapes.Tensor) bool {
	var fitted window
	for i, a := range w {
		if !r.Drops(in[i : i+1]) {
			fitted = append(fitted, a.fit(r.Solution[in[i]], max(r.Solution[kernel[i]], 1), r.Solution[out[i]]))
		}
	}
	if old, _ := parseWindow(r.get("window"), len(w)); !slices.Equal(old, fitted) {
		r.set("window", fitted.String())
	}
	return r.DropsAlike(in, out)
}

// poolRule is for reduce-window, and for select-and-scatter, which is its gradient.
func poolRule(s site) refit {
	pooled := s.shape
	in, out := s.in[0], arraysOf(s.shape, s.out)
	if s.code == "select-and-scatter" {
		s.Align(in, s.out)
		pooled, out = s.operands[1].shape, s.in[1:2]
	}
	w, ok := parseWindow(s.get("window"), len(in))
	if !ok || len(out) == 0 || len(out[0]) != len(in) {
		return nil
	}
	for i := range min(len(out), len(s.in)) {
		s.Align(s.in[i], in)
		s.Align(out[i], out[0])
	}
	sizes := make([]int, len(w))
	for i, a := range w {
		if sizes[i] = a.size; a.size == 1 {
			sizes[i] = shapes.Dynamic // there is nothing to shrink or to drop
		}
	}
	kernel := s.Tensor(sizes)
	s.slide(w, in, kernel, out[0], s.operands[0].shape.sizes(), pooled.sizes())
	return func(r resizing) bool { return r.fitWindow(w, in, kernel, out[0]) }
}

// A labelled tensor has a letter or a digit of dim_labels for each axis.
type labelled struct {
	axes   shapes.Tensor
	sizes  []int
	labels string
}

// at returns the axes with the given labels, and their sizes.
func (l labelled) at(labels string) (shapes.Tensor, []int) {
	var positions []int
	for _, label := range labels {
		positions = append(positions, strings.IndexRune(l.labels, label))
	}
	return l.axes.At(positions), shapes.Tensor(l.sizes).At(positions)
}

// withoutDropped returns the labels of the axes that are left, with the spatial ones renumbered.
func (l labelled) withoutDropped(spatial []int) string {
	return strings.Map(func(label rune) rune {
		d := int(label - '0')
		switch {
		case d < 0 || d >= len(spatial):
			return label
		case spatial[d] == shapes.Dropped:
			return -1
		}
		return '0' + rune(len(shapes.Kept(spatial[:d])))
	}, l.labels)
}

func convolutionRule(s site) refit {
	const digits = "0123456789"
	labels := strings.FieldsFunc(s.get("dim_labels"), func(c rune) bool { return strings.ContainsRune("_->", c) })
	rank := len(s.out)
	if len(labels) != 3 || rank < 2 || rank-2 > len(digits) {
		return nil
	}
	parts := []labelled{
		{s.in[0], s.operands[0].shape.sizes(), labels[0]}, {s.in[1], s.operands[1].shape.sizes(), labels[1]}, {s.out, s.shape.sizes(), labels[2]},
	}
	// Each tensor is put in the order of batch or input feature, feature, and space.
	in, inSizes := parts[0].at("bf" + digits[:rank-2])
	kernel, _ := parts[1].at("io" + digits[:rank-2])
	out, outSizes := parts[2].at("bf" + digits[:rank-2])
	w, ok := parseWindow(s.get("window"), rank-2)
	if !ok || len(in) != rank || len(kernel) != rank || len(out) != rank {
		return nil
	}
	s.Align(kernel[1:2], out[1:2])
	if s.number("feature_group_count") <= 1 {
		s.Align(in[1:2], kernel[:1])
	} else {
		s.Align(in[1:2], out[1:2])
	}
	s.Align(in[:1], out[:1])
	s.slide(w, in[2:], kernel[2:], out[2:], inSizes[2:], outSizes[2:])
	return func(r resizing) bool {
		spatial := r.Sizes(in[2:])
		r.set("dim_labels", parts[0].withoutDropped(spatial)+"_"+parts[1].withoutDropped(spatial)+"->"+parts[2].withoutDropped(spatial))
		features := r.Solution[out[1]]
		return !r.Drops(in[:2], kernel[:2], out[:2]) && r.DropsAlike(in[2:], kernel[2:]) && r.fitWindow(w, in[2:], kernel[2:], out[2:]) &&
			r.regroup("feature_group_count", r.Solution[in[1]], r.Solution[kernel[0]], features) &&
			r.regroup("batch_group_count", r.Solution[in[0]], r.Solution[out[0]], features)
	}
}

// regroup sets the number of groups into which a dimension of size whole is split.
func (r resizing) regroup(key string, whole, part, features int) bool {
	if min(whole, part) < 1 || whole%part != 0 {
		return whole == part
	}
	if groups := whole / part; groups == 1 {
		r.set(key, "")
	} else {
		r.set(key, strconv.Itoa(groups))
	}
	return features%(whole/part) == 0
}
