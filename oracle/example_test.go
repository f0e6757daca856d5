package oracle_test

import (
	"context"
	"fmt"

	"opreduce/formats"
	"opreduce/oracle"
	"opreduce/reduce"
)

// This shrinks a file while a command fails with the same signature.
func Example() {
	ctx, text := context.Background(), "abs\nsine\ntanh\n"
	pool, err := oracle.NewPool(ctx, oracle.PoolOptions{Jobs: 2})
	if err != nil {
		panic(err)
	}
	defer pool.Close()

	spec := oracle.Spec{
		Kind: oracle.Command, Format: "text", Name: "ops.txt",
		Args: []string{"sh", "-c", `if grep -q sine {}; then echo "INTERNAL: bad op in $$" >&2; exit 1; fi`},
	}
	judge := oracle.New(pool, spec, reduce.Candidate{Text: reduce.Text{text}}, oracle.Options{})
	if err := judge.Observe(ctx); err != nil {
		panic(err)
	}
	if err := judge.Prepare(ctx); err != nil {
		panic(err)
	}

	program, passes, err := formats.Load(formats.Text, reduce.Input{Text: text, Clues: judge.Failure().Clues})
	if err != nil {
		panic(err)
	}
	best, err := reduce.Run(ctx, program, passes, judge.Judge, reduce.Options{Jobs: pool.Jobs()})
	if err != nil {
		panic(err)
	}
	fmt.Print(judge.Failure().Signature, "\n", best.Candidate().Text)
	// Output:
	// INTERNAL: bad op in N
	// sine
}
