package reduce_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"opreduce/reduce"
)

// words is a program that is a list of words.
type words []string

func (w words) Candidate() reduce.Candidate {
	return reduce.Candidate{Text: reduce.Text{strings.Join(w, " ")}}
}

func (w words) Size() reduce.Size { return reduce.Size{Ops: len(w), Rank: []int{len(w)}} }

// This defines a format with one pass. Package formats has the real ones.
func Example() {
	dropWords := reduce.Pass{Name: "words", List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
		return &reduce.Edits{Weights: make([]int, len(p.(words))), Apply: func(chosen []int) reduce.Program {
			var rest words
			for i, word := range p.(words) {
				if !slices.Contains(chosen, i) {
					rest = append(rest, word)
				}
			}
			return rest
		}}
	})}
	oracle := func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		if text := c.Text.String(); strings.Contains(text, "sort") && strings.Contains(text, "pad") {
			return reduce.Yes, nil
		}
		return reduce.No, nil
	}
	start := words{"add", "sort", "dot", "tanh", "pad", "reduce"}
	best, err := reduce.Run(context.Background(), start, []reduce.Pass{dropWords}, oracle, reduce.Options{Jobs: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best)
	// Output: [sort pad]
}
