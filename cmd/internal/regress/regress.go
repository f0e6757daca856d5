// Package regress writes a result as a regression test, of the kind that its compiler's project has.
package regress

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"opreduce/cmd/internal/report"
	"opreduce/formats"
	"opreduce/job"
	"opreduce/oracle"
)

// A Test fails while the bug is there.
type Test struct {
	Text string
	// Language is that of the text, as a Markdown fence names it.
	Language string
	// Data holds the files that it reads, by their paths from its own folder.
	Data map[string][]byte
}

// isPytest reports whether the test of a program is to be written for pytest, and not for lit.
func isPytest(path string, format formats.Format) bool {
	ext := filepath.Ext(path)
	return ext == ".py" || format == formats.Python && ext != ".hlo" && ext != ".mlir"
}

// CheckPath returns a job.UsageError if no test of an input can have that path. lowers says
// that a script may get an IR repro.
func CheckPath(path string, format formats.Format, lowers bool) error {
	switch {
	case isPytest(path, format):
	case format == formats.Text:
		return job.UsageError("a lit test needs HLO or MLIR; give --emit-test a path that ends in .py, for a pytest function that runs your command")
	case format == formats.Python && !lowers:
		return job.UsageError("a lit test of a script is made of its IR repro, which only a reduction without --no-lower writes; give --emit-test a path that ends in .py")
	}
	return nil
}

// Of returns the test of a result, to be saved at path. cfg is how the result was run.
func Of(ctx context.Context, r *job.Result, path string, cfg job.Config) (Test, error) {
	w := writer{Result: r, cfg: cfg, path: path, header: append([]string{report.Title(r)}, report.Releases(r.Releases)...)}
	if r.Details.Evidence.TooLarge {
		return Test{}, job.UsageError("no test was written, since neither lit nor pytest can limit memory; have CI run `opreduce check --memory-limit` on the result")
	}
	if r.FlakyRate > 0 {
		w.header = append(w.header, fmt.Sprintf("It fails in about %.0f%% of runs, so it is repeated.", 100*r.FlakyRate))
	}
	if isPytest(path, r.Format) {
		return w.pytest(ctx)
	}
	if r.Format == formats.Python {
		if w.Result = r.Details.Lowered; w.Result == nil {
			return Test{}, job.UsageError("the script has no IR repro, so there is no lit test; give --emit-test a path that ends in .py")
		}
	}
	return w.lit()
}

// A writer makes the test of one result.
type writer struct {
	*job.Result
	cfg  job.Config
	path string
	// header says what the bug is, a sentence a line.
	header []string
}

func (w writer) warn(format string, args ...any) { w.cfg.Progress.Say("warning: "+format, args...) }

func (w writer) program() string { return w.Details.Candidate.Text.String() }

// runs returns how often the repro must run to show a flaky bug 99 times in 100.
func (w writer) runs() int {
	if w.FlakyRate == 0 {
		return 1
	}
	return int(math.Ceil(math.Log(0.01) / math.Log(1-w.FlakyRate)))
}

// dataDir is the folder beside the test that holds the program's arguments.
func (w writer) dataDir() string { return oracle.DataDir(filepath.Base(w.path)) }

func (w writer) data() map[string][]byte {
	data := map[string][]byte{}
	for name, content := range w.Details.Candidate.Files {
		data[filepath.Join(w.dataDir(), name)] = content
	}
	return data
}

func (w writer) isNaN() bool { return w.Signature == oracle.NotFinite }

// printsNaN reports whether the commands show a NaN only by printing it.
func (w writer) printsNaN() bool {
	return w.isNaN() && w.Details.Failure.Clues.AgainstBaseline && !w.Details.Spec.Traits().RunsScript
}

// isCompared reports whether the bug is a wrong result that opreduce has found, and that no tool has reported.
func (w writer) isCompared() bool {
	return w.Signature == oracle.WrongResult && (w.Details.Evidence.Tolerances != nil || w.Details.Failure.Clues.AgainstBaseline)
}

func (w writer) isSlow() bool { return w.Details.Failure.Clues.Slow }

// timeLimit returns the seconds within which a slow or hanging repro must end, or 0.
func (w writer) timeLimit() float64 {
	switch d := w.Details; {
	case w.isSlow():
		return (d.Evidence.Threshold + d.Evidence.OtherTime).Seconds()
	case d.Failure.Clues.Hang:
		return d.Spec.Timeout.Seconds()
	}
	return 0
}

// tolerances returns those of a wrong result as text, or two empty strings.
func (w writer) tolerances() (rtol, atol string) {
	if w.isNaN() {
		return "0", "1e30" // any number will do
	}
	if both := w.Details.Evidence.Tolerances; len(both) == 2 {
		return number(both[0]), number(both[1])
	}
	return "", ""
}

func number(x float64) string { return strconv.FormatFloat(x, 'g', 4, 64) }

var phraseWord = regexp.MustCompile(`\S+\s*`)

// complaint returns a pattern for the output, or "" if the exit status tells the bug. Without one
// of the user's, it is the longest piece of the signature that was printed as it stands.
func (w writer) complaint() string {
	if pattern := w.cfg.Oracle.Match; pattern != nil {
		return strings.TrimPrefix(pattern.String(), "(?m)")
	}
	if w.printsNaN() {
		return `(?i)\b(nan|inf|infinity)\b`
	}
	if !w.Details.Evidence.Silent || w.Details.Spec.Traits().Decides || w.isSlow() || w.isNaN() || w.isCompared() {
		return ""
	}
	words, longest := phraseWord.FindAllString(w.Signature, -1), ""
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			if phrase := strings.TrimSpace(strings.Join(words[from:to], "")); len(phrase) > len(longest) && strings.Contains(w.Details.Failure.Log, phrase) {
				longest = phrase
			}
		}
	}
	return regexp.QuoteMeta(longest)
}
