package mlir

import (
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"opreduce/internal/testenv"
	"opreduce/reduce"
)

// verifier returns a function that gives a text's first error, or nothing.
func verifier(t *testing.T, tool string) func(text string) string {
	return pythonJudge(t, testenv.Venv(t, "python"), filepath.Join("testdata", "verify.py"), tool)
}

// pythonJudge is verifier for any script that answers in the same way.
func pythonJudge(t *testing.T, python string, args ...string) func(text string) string {
	var cmd *exec.Cmd
	var in io.WriteCloser
	var answers *json.Decoder
	stop := func() {
		if cmd != nil {
			in.Close()
			_ = cmd.Wait() // it may have crashed
			cmd = nil
		}
	}
	t.Cleanup(stop)
	return func(text string) (problem string) {
		if cmd == nil {
			cmd = exec.Command(python, args...)
			in, _ = cmd.StdinPipe()
			out, _ := cmd.StdoutPipe()
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			answers = json.NewDecoder(out)
		}
		if json.NewEncoder(in).Encode(text) != nil || answers.Decode(&problem) != nil {
			stop()
			return "the verifier crashed"
		}
		return problem
	}
}

// randomEdit returns a candidate that the search could ask about, or nil.
func randomEdit(rng *rand.Rand, p reduce.Program, pass reduce.Pass) reduce.Program {
	var levels []*reduce.Edits
	for level := range 4 {
		if edits := pass.List(p, level); edits == nil {
			break
		} else if len(edits.Weights) > 0 {
			levels = append(levels, edits)
		}
	}
	if levels == nil {
		return nil
	}
	edits := levels[rng.IntN(len(levels))]
	chosen := []int{rng.IntN(len(edits.Weights))}
	if share := rng.Float64(); pass.Strategy == reduce.Halve {
		for i := chosen[0] + 1; i < len(edits.Weights); i++ {
			if rng.Float64() < share {
				chosen = append(chosen, i)
			}
		}
	}
	if next := edits.Apply(chosen); next != nil && next.Size().Less(p.Size()) {
		return next
	}
	return nil
}

// validShare walks through random edits of the files that verify.
func validShare(t *testing.T, files []string, tries int, verify func(string) string) float64 {
	rng, passes := rand.New(rand.NewPCG(1, 2)), schedule(reduce.Clues{})
	valid, total := 0, 0
	for _, file := range files {
		text := testenv.Read(t, file)
		if verify(text) != "" {
			continue
		}
		start := load(t, text)
		var p reduce.Program = start
		for range tries {
			pass := passes[rng.IntN(len(passes))]
			next := randomEdit(rng, p, pass)
			if next == nil {
				continue
			}
			total++
			if problem := verify(next.Candidate().Text.String()); problem != "" {
				t.Logf("%s: %s: %.300s", filepath.Base(file), pass.Name, strings.Join(strings.Fields(problem), " "))
				continue
			}
			valid++
			if p = next; p.Size().Ops < 3 || rng.IntN(4) == 0 {
				p = start
			}
		}
	}
	if total < len(files) {
		t.Fatalf("only %d candidates of %d files", total, len(files))
	}
	t.Logf("%d of %d candidates verify: %.1f%%", valid, total, 100*float64(valid)/float64(total))
	return float64(valid) / float64(total)
}

func TestRandomEditsVerify(t *testing.T) {
	for _, c := range []struct {
		folder, tool string
		want         float64
	}{{"stablehlo", "jaxlib", 0.98}, {"iree", "iree", 0.95}} {
		t.Run(c.folder, func(t *testing.T) {
			files, tries := corpus(t, c.folder), 100
			if !testenv.Acceptance() {
				var sample []string
				for i := 0; i < len(files); i += 5 {
					sample = append(sample, files[i])
				}
				files, tries = sample, 40
			}
			if share := validShare(t, files, tries, verifier(t, c.tool)); share < c.want {
				t.Errorf("%.3f of the candidates verify, want %.2f", share, c.want)
			}
		})
	}
}

func TestRandomEditsOfOtherDialectsVerify(t *testing.T) {
	opt := testenv.MLIROpt(t)
	tries := 150
	if testenv.Acceptance() {
		tries = 1500
	}
	share := validShare(t, []string{filepath.Join("testdata", "dialects.mlir")}, tries, func(text string) string {
		cmd := exec.Command(opt, "-o", os.DevNull)
		cmd.Stdin = strings.NewReader(text)
		if output, err := cmd.CombinedOutput(); err != nil {
			return err.Error() + ": " + string(output)
		}
		return ""
	})
	if share < 0.95 {
		t.Errorf("%.3f of the candidates verify", share)
	}
}
