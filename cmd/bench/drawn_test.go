package main

import (
	"testing"

	"opreduce/internal/cases"
	"opreduce/internal/testenv"
)

func TestASeedDrawsTheSameFailingCaseAgain(t *testing.T) {
	testenv.Slow(t)
	t.Setenv("JAX_PYTHON", testenv.Venv(t, "python"))
	t.Chdir(testenv.Root())
	inputOf := func(seed int) string {
		drawn, err := bench{dir: t.TempDir()}.draw(t.Context(), seed, 1)
		if err != nil || len(drawn) != 1 {
			t.Fatalf("drew %d cases: %v", len(drawn), err)
		}
		text := read(drawn[0].Input)
		if cases.Tokens(text) < 100*cases.Tokens(read(drawn[0].Best)) {
			t.Errorf("the trigger is not buried in\n%s", text)
		}
		return text
	}
	if first := inputOf(1); inputOf(1) != first || inputOf(2) == first {
		t.Error("want the same case for the same seed only")
	}
}
