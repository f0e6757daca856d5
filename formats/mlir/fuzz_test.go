package mlir

import (
	"errors"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/internal/testenv"
	"opreduce/reduce"
)

func seeds(t testing.TB) []string {
	texts := []string{"", "{-#}", "%0:99999999 = a.b", `"a"() ({^`, testenv.Read(t, "testdata/syntax.mlir"), testenv.Read(t, "testdata/dialects.mlir")}
	for _, file := range editFiles() {
		_, input, _ := readEdit(t, file)
		texts = append(texts, input)
	}
	return texts
}

// exercise checks that a text is refused or prints back, and that no pass panics on it.
func exercise(t *testing.T, text string) {
	defer func() {
		if r := recover(); r != nil {
			t.Errorf("%v\n%s\non\n%s", r, debug.Stack(), text)
		}
	}()
	p, passes, err := Load(reduce.Input{Text: text, Clues: reduce.Clues{Message: "add", Places: []reduce.Place{{Line: 3, Column: 9}}}})
	if err != nil {
		if _, ok := errors.AsType[*source.Error](err); !ok {
			t.Fatalf("%v has no place", err)
		}
		return
	}
	if f, err := ir.Parse(text); err == nil && f.String() != text || p.Candidate().Text.String() != text {
		t.Fatalf("this does not print back:\n%s", text)
	}
	p.(*program).Origins()
	p.(*program).Expose()
	rng := rand.New(rand.NewPCG(uint64(len(text)), 0))
	for _, pass := range append(passes, dropTerminators(true)) {
		randomEdit(rng, p, pass)
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range seeds(f) {
		f.Add(text)
	}
	f.Fuzz(exercise)
}

// Whole words reach the passes far more often than the fuzzer's bytes do.
func TestMutatedPrograms(t *testing.T) {
	rounds := 150
	if testenv.Acceptance() {
		rounds = 30_000
	}
	rng, texts := rand.New(rand.NewPCG(3, 4)), seeds(t)
	for range rounds {
		words := strings.SplitAfter(texts[rng.IntN(len(texts))], " ")
		for range 1 + rng.IntN(3) {
			others := strings.SplitAfter(texts[rng.IntN(len(texts))], " ")
			i, other := rng.IntN(len(words)), others[rng.IntN(len(others))]
			words = slices.Replace(words, i, i+rng.IntN(2), []string{"", other, words[rng.IntN(len(words))]}[rng.IntN(3)])
		}
		exercise(t, strings.Join(words, ""))
	}
}
