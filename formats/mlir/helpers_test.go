package mlir

import (
	"testing"

	"opreduce/reduce"
)

func load(t testing.TB, text string) *program {
	t.Helper()
	p, _, err := Load(reduce.Input{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return p.(*program)
}
