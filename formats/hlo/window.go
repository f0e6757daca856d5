package hlo

import (
	"slices"
	"strings"

	"opreduce/formats/internal/source"
)

// A window is the window attribute of a convolution or a pooling op, by dimension.
type window []windowAxis

type windowAxis struct {
	size, stride, low, high int
	baseDilation, dilation  int
	reversal                int
}

var plainWindowAxis = windowAxis{size: 1, stride: 1, baseDilation: 1, dilation: 1}

var windowFields = []string{"size", "stride", "pad", "lhs_dilate", "rhs_dilate", "rhs_reversal"}

// field returns the numbers that one of windowFields sets.
func (a *windowAxis) field(name string) []*int {
	return map[string][]*int{
		"size": {&a.size}, "stride": {&a.stride}, "pad": {&a.low, &a.high},
		"lhs_dilate": {&a.baseDilation}, "rhs_dilate": {&a.dilation}, "rhs_reversal": {&a.reversal},
	}[name]
}

// parseWindow returns false unless the text is a sound window of that rank.
func parseWindow(text string, rank int) (window, bool) {
	w := slices.Repeat(window{plainWindowAxis}, rank)
	for item := range strings.FieldsSeq(strings.Trim(text, "{}")) {
		name, list, _ := strings.Cut(item, "=")
		numbers := parseInts(list)
		for i := range w {
			targets := w[i].field(name)
			if targets == nil || len(numbers) != rank*len(targets) {
				return nil, false
			}
			for j, target := range targets {
				*target = numbers[i*len(targets)+j]
			}
		}
	}
	return w, !slices.ContainsFunc(w, func(a windowAxis) bool { return min(a.size, a.stride, a.baseDilation, a.dilation) < 1 })
}

func (w window) String() string {
	var items []string
	for _, name := range windowFields {
		spell := func(a windowAxis) string {
			var numbers []int
			for _, n := range a.field(name) {
				numbers = append(numbers, *n)
			}
			return source.JoinInts(numbers, "_")
		}
		var axes []string
		needed := name == "size" && len(w) > 0
		for _, a := range w {
			axes, needed = append(axes, spell(a)), needed || spell(a) != spell(plainWindowAxis)
		}
		if needed {
			items = append(items, name+"="+strings.Join(axes, "x"))
		}
	}
	if items == nil {
		return ""
	}
	return "{" + strings.Join(items, " ") + "}"
}

// fit chooses the padding with which a window of the given size maps in to out.
func (a windowAxis) fit(in, size, out int) windowAxis {
	if a.size = size; size == 1 {
		a.dilation, a.reversal = 1, 0
	}
	if in == 1 {
		a.baseDilation = 1
	}
	// Any padding from least to least+stride-1 gives out. The old one stays if it
	// is among them, unless none is needed.
	least := (out-1)*a.stride + (size-1)*a.dilation - (in-1)*a.baseDilation
	if padding := a.low + a.high; padding < least || padding >= least+a.stride || least <= 0 && least+a.stride > 0 {
		if padding = least; least < 0 {
			padding = min(least+a.stride-1, 0)
		}
		a.low = max(min(a.low, padding), 0)
		a.high = padding - a.low
	}
	if out == 1 && a.low+a.high == least {
		a.stride = 1
	}
	return a
}
