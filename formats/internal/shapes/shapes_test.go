package shapes

import (
	"slices"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/reduce"
)

func TestGuessedRelationsCarryANewSize(t *testing.T) {
	for _, test := range []struct {
		code       string
		sizes      [][]int // of the operands, then of the result
		axis, size int     // the wish, with axes counted through all tensors
		want       []int
	}{
		{"add", [][]int{{8, 8}, {8, 8}, {8, 8}}, 0, 2, []int{2, 8, 2, 8, 2, 8}},
		{"dot", [][]int{{3, 5}, {5, 7}, {3, 7}}, 1, 1, []int{3, 1, 1, 7, 3, 7}},
		{"reshape", [][]int{{4, 6}, {24}}, 0, 1, []int{1, 6, 6}},
		{"reshape", [][]int{{4, 6}, {24}}, 2, 12, []int{2, 6, 12}},
		{"concatenate", [][]int{{3}, {5}, {8}}, 1, 1, []int{3, 1, 4}},
		{"concatenate", [][]int{{3}, {5}, {8}}, 2, 1, []int{3, 5, 8}}, // two parts need two elements
		{"slice", [][]int{{9}, {4}}, 0, 2, []int{2, 2}},
		{"slice", [][]int{{9}, {4}}, 1, 2, []int{9, 2}},
		{"pad", [][]int{{10}, {12}}, 0, 4, []int{4, 6}},
		{"pool", [][]int{{16}, {8}}, 1, 2, []int{4, 2}},
		{"add", [][]int{{Dynamic, 4}, {Dynamic, 4}}, 1, 1, []int{Dynamic, 1, Dynamic, 1}},
	} {
		m := &Model{}
		var tensors []Tensor
		for _, sizes := range test.sizes {
			tensors = append(tensors, m.Tensor(sizes))
		}
		last := len(tensors) - 1
		m.Guess(test.code, tensors[:last], tensors[last:])
		if got := m.solve([]wish{{m.class(test.axis), test.size}}); !slices.Equal(got, test.want) {
			t.Errorf("%s of %v, axis %d to %d: got %v, want %v", test.code, test.sizes, test.axis, test.size, got, test.want)
		}
	}
}

// array is a program that is one tensor.
type array []int

func (a array) Candidate() reduce.Candidate {
	var text reduce.Text
	for _, size := range a {
		text = append(text, strings.Repeat("x", size), ",")
	}
	return reduce.Candidate{Text: text}
}

func (a array) Size() reduce.Size { return reduce.Size{Rank: []int{a.Candidate().Text.Len()}} }

func (a array) Shapes() (*Model, func(Solution) reduce.Program) {
	m := &Model{}
	t := m.Tensor(a)
	return m, func(s Solution) reduce.Program { return array(Kept(s.Sizes(t))) }
}

func TestPassesFindTheSmallestFailingPowerOfTwo(t *testing.T) {
	for least, want := range map[int]int{2: 2, 4: 4, 8: 8, 100: 128, 529: 1024, 4096: 4096, 4097: 5000} {
		best, calls := formattest.Search(t, array{7, 5000, 3}, []reduce.Pass{Shrink, Squeeze, Shorten}, formattest.Containing(strings.Repeat("x", least)))
		if !slices.Equal(best.(array), array{want}) || calls > 15 {
			t.Errorf("got %v after %d calls, want [%d]", best, calls, want)
		}
	}
}

func TestAttributesFollowDroppedAxes(t *testing.T) {
	solution, all := Solution{3, Dropped, 5}, Tensor{0, 1, 2}
	if got := Renumber([]int{2, 1, 0}, solution); !slices.Equal(got, []int{1, 0}) {
		t.Errorf("positions: %v", got)
	}
	if got := solution.KeptOf([]int{10, 11, 12, 13}, all); !slices.Equal(got, []int{10, 12, 13}) {
		t.Errorf("items: %v", got)
	}
	if !solution.Drops(all) || solution.Drops(all.Without([]int{1})) || solution.DropsAlike(all[:2], all[1:]) {
		t.Error("only the second axis is dropped")
	}
}

func TestCropTakesTheLeadingCorner(t *testing.T) {
	elements := strings.Fields("a b c d e f")
	join := func(items []string) string { return "[" + strings.Join(items, " ") + "]" }
	for want, sizes := range map[string][]int{"[[a b] [d e]]": {2, 2}, "[a d]": {2, Dropped}, "a": {Dropped, Dropped}} {
		if got := Crop(elements, []int{2, 3}, sizes, join); got != want {
			t.Errorf("%v: got %s, want %s", sizes, got, want)
		}
	}
}

func TestFitRangeKeepsWhatStillFits(t *testing.T) {
	for want, whole := range map[string]int{"4:9:2": 20, "1:6:2": 6, "1:4": 4} {
		if got := FitRange(4, 2, 3, whole).String(); got != want {
			t.Errorf("3 of %d: got %s, want %s", whole, got, want)
		}
	}
}
