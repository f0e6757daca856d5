package formats_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"opreduce/formats"
	"opreduce/reduce"
)

// This shrinks an HLO module with a predicate in place of a compiler.
func Example() {
	const module = `HloModule model

ENTRY main {
  x = f32[128,64] parameter(0)
  square = f32[128,64] multiply(x, x)
  wave = f32[128,64] sine(square)
  ROOT out = f32[128,64] add(wave, x)
}
`
	program, passes, err := formats.Load(formats.Detect("model.hlo", module), reduce.Input{Text: module})
	if err != nil {
		log.Fatal(err)
	}
	hasSine := func(_ context.Context, c reduce.Candidate) (reduce.Verdict, error) {
		if strings.Contains(c.Text.String(), "sine(") {
			return reduce.Yes, nil
		}
		return reduce.No, nil
	}
	best, err := reduce.Run(context.Background(), program, passes, hasSine, reduce.Options{Jobs: 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(best.Candidate().Text)
	// Output:
	// HloModule m
	//
	// ENTRY main {
	//   p0 = f32[] parameter(0)
	//   ROOT v0 = f32[] sine(p0)
	// }
}
