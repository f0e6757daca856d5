package mlir

import (
	"path/filepath"
	"testing"

	"opreduce/formats/mlir/internal/ir"
	"opreduce/internal/testenv"
)

func corpus(t testing.TB, folder string) []string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "corpus"), folder, "*.mlir"))
	if len(files) == 0 {
		t.Fatalf("no MLIR files in %s", folder)
	}
	return files
}

func TestCorpusPrintsBack(t *testing.T) {
	for _, file := range corpus(t, "*") {
		text := testenv.Read(t, file)
		if f, err := ir.Parse(text); err != nil {
			t.Errorf("%s:%v", file, err)
		} else if f.String() != text {
			t.Errorf("%s does not print back", file)
		}
	}
}

func TestOpsAreCountedAsInTheCases(t *testing.T) {
	inputs, _ := filepath.Glob(testenv.Root("testdata", "cases", "*", "input.mlir"))
	for _, input := range inputs {
		c := testenv.LoadCase(t, filepath.Base(filepath.Dir(input)))
		for file, want := range map[string]int{c.Input: c.InputOps, c.Best: c.BestOps} {
			text := testenv.Read(t, file)
			if p := load(t, text); p.Size().Ops != want || p.Candidate().Text.String() != text {
				t.Errorf("%s: %d ops, want %d and the same text", file, p.Size().Ops, want)
			}
		}
	}
}
