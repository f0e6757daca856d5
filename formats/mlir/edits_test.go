package mlir

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"opreduce/internal/testenv"
	"opreduce/reduce"
)

var update = flag.Bool("update", false, "write the results into testdata/edits")

// Each file of testdata/edits has a line that chooses edits, an input, and after
// the divider the result.
const divider = "// becomes\n"

var choice = regexp.MustCompile(`^// (.+), level (\d+), edits (.+)\n`)

func editFiles() []string {
	files, _ := filepath.Glob(filepath.Join("testdata", "edits", "*.mlir"))
	return files
}

func readEdit(t testing.TB, file string) (header []string, input, want string) {
	text, want, _ := strings.Cut(testenv.Read(t, file), divider)
	header = choice.FindStringSubmatch(text)
	return header, text[len(header[0]):], want
}

func TestEdits(t *testing.T) {
	passes := schedule(reduce.Clues{})
	for _, file := range editFiles() {
		t.Run(filepath.Base(file), func(t *testing.T) {
			header, input, want := readEdit(t, file)
			p := load(t, input)
			level, _ := strconv.Atoi(header[2])
			edits := passes[slices.IndexFunc(passes, func(p reduce.Pass) bool { return p.Name == header[1] })].List(p, level)
			var chosen []int
			for i := range edits.Weights {
				if header[3] == "all" || slices.Contains(strings.Fields(header[3]), strconv.Itoa(i)) {
					chosen = append(chosen, i)
				}
			}
			next := edits.Apply(chosen)
			if next == nil {
				t.Fatal("declined")
			}
			got := next.Candidate().Text.String()
			if *update {
				if err := os.WriteFile(file, []byte(header[0]+input+divider+got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
			if !next.Size().Less(p.Size()) {
				t.Errorf("rank %v is not below %v", next.Size().Rank, p.Size().Rank)
			}
			if reloaded := load(t, got).Size(); !slices.Equal(reloaded.Rank, next.Size().Rank) {
				t.Errorf("rank %v, but %v when loaded", next.Size().Rank, reloaded.Rank)
			}
		})
	}
}

func TestEditsVerify(t *testing.T) {
	iree, jaxlib := verifier(t, "iree"), verifier(t, "jaxlib")
	for _, file := range editFiles() {
		_, input, want := readEdit(t, file)
		verify := iree
		if strings.Contains(input, "sdy.") {
			verify = jaxlib
		}
		if problem := verify(input) + verify(want); problem != "" {
			t.Errorf("%s: %s", file, problem)
		}
	}
}
