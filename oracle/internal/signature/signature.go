// Package signature finds the telling error in a tool's output, and masks what
// varies between two runs of one bug.
package signature

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/printable"
	"opreduce/reduce"
)

// A Run is what a tool printed and how it ended.
type Run struct {
	Stdout, Stderr string
	Status         int
	Signal         string
	File           string // the candidate's name
	// Python says that the candidate is a script. The names of instructions then
	// come from its ops, and it may catch its own error.
	Python bool
	// Saved says that this is a log, and nothing is known of how the run ended.
	Saved bool
}

// A Signature identifies a failure. The zero value stands for none.
type Signature struct {
	Text   string
	Signal string
	// Weak says that different bugs are likely to share Text.
	Weak bool
	// Details also tell bugs apart, but only within one build, or are not always known.
	Details map[string]string

	Message string // as printed, with the lines that name ops
	Excerpt string // the part of the log that a maintainer wants
	Places  []reduce.Place
}

// WrongResult is the text of a mismatch, whoever reports it.
const WrongResult = "wrong result"

func (s Signature) String() string {
	if s.Signal != "" && !strings.HasPrefix(s.Text, s.Signal) {
		return s.Signal + ": " + s.Text
	}
	return s.Text
}

// Identity returns the signature with the details that are always known.
func (s Signature) Identity() string {
	return strings.Join([]string{s.String(), s.Details["line"], s.Details["node"], s.Details["custom call"], s.Details["address"], s.Details["caller"]}, "|")
}

// Same reports whether two failures are one bug.
func (s Signature) Same(other Signature) bool {
	return s.Signal == other.Signal && s.SameText(other) && s.differentDetail(other) == ""
}

func (s Signature) differentDetail(other Signature) string {
	for _, key := range slices.Sorted(maps.Keys(s.Details)) {
		if ours, theirs := s.Details[key], other.Details[key]; ours != "" && theirs != "" && theirs != ours {
			return key
		}
	}
	return ""
}

// Difference says why another failure is not taken for this one.
func (s Signature) Difference(other Signature) string {
	switch key := s.differentDetail(other); {
	case other.Text != "" && (s.Signal != other.Signal || !s.SameText(other)):
		return "it fails with " + other.String() + "\n  and not with " + s.String()
	case key != "":
		return fmt.Sprintf("it prints the same error, but its %s is %s, not %s", key, other.Details[key], s.Details[key])
	}
	return "it does not fail with " + s.String()
}

var wordOrMark = regexp.MustCompile(`[\w.-]*\w|\S`)

// SameText compares only what a saved log shows. A masked name stands for any word,
// since a name such as "bias" cannot be told from prose.
func (s Signature) SameText(other Signature) bool {
	return s.Text != "" && slices.EqualFunc(wordOrMark.FindAllString(s.Text, -1), wordOrMark.FindAllString(other.Text, -1),
		func(a, b string) bool { return a == b || a == maskedName || b == maskedName })
}

// A log is a run's lines, those of standard error first.
type log struct {
	Run
	lines      []string
	stdoutFrom int
}

const longestLine = 2000

var rankPrefix = regexp.MustCompile(`^\[rank\d+\]: ?`)

func newLog(run Run) *log {
	l := &log{Run: run}
	for _, stream := range []string{run.Stderr, run.Stdout} {
		l.stdoutFrom = len(l.lines)
		for line := range strings.Lines(stream) {
			line = printable.Text(strings.TrimRight(line[:min(len(line), longestLine)], " \t\r\n"))
			if strings.HasPrefix(line, "[rank") {
				line = rankPrefix.ReplaceAllString(line, "")
			}
			if line != "" && !isNoise(line) {
				l.lines = append(l.lines, line)
			}
		}
	}
	return l
}

// A finding is the place of an error in a log.
type finding struct {
	text        string // not yet masked
	first, line int    // where the excerpt starts, and the error itself
	weak        bool
}

// sharedCheck matches checks that any code can trip, so that only the caller tells the bug.
var sharedCheck = regexp.MustCompile(`^\S+\.h: |Sanitizer: `)

// Of returns the signature of a run.
func Of(run Run) Signature {
	l := newLog(run)
	s := Signature{Signal: run.Signal, Details: map[string]string{}}
	found, ok := l.find()
	switch {
	case ok:
		s.Text, s.Weak = l.mask(found.text), found.weak
		if sharedCheck.MatchString(found.text) {
			names, _, _ := l.topFrames()
			s.Details["caller"] = strings.Join(slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "llvm::") }), " ")
		}
	case run.Signal != "" || run.Saved && l.stackStart() >= 0:
		found = l.crash(&s)
	case run.Status != 0:
		found = l.lastWords(&s)
	default:
		return Signature{}
	}
	if s.Text == "" { // masking has left nothing
		s.Text, s.Weak = fmt.Sprintf("exit status %d", run.Status), true
	}
	if !run.Python && !run.Saved {
		s.Details["status"] = fmt.Sprint(run.Status)
	}
	l.describe(&s, found)
	return s
}

// Hang returns the signature of a run that was aborted at its time limit.
func Hang(run Run) Signature {
	return Signature{Text: "timeout", Weak: true, Details: map[string]string{"activity": newLog(run).pythonActivity()}}
}

// Matching returns the signature of a run under the user's own pattern.
func Matching(run Run, pattern *regexp.Regexp) Signature {
	output := run.Stderr + "\n" + run.Stdout
	if run.Signal != "" {
		output += "\n" + run.Signal
	}
	at := pattern.FindStringIndex(output)
	if at == nil {
		return Signature{}
	}
	s := Of(run)
	line, _, _ := strings.Cut(output[strings.LastIndexByte(output[:at[0]], '\n')+1:], "\n")
	if line = printable.Text(line[:min(len(line), longestLine)]); !strings.Contains(s.Excerpt, line) {
		s = Signature{Message: line, Excerpt: line}
	}
	return Signature{Text: "output matches " + strings.TrimPrefix(pattern.String(), "(?m)"), Message: s.Message, Excerpt: s.Excerpt, Places: s.Places}
}

// lastWords describes a failure that no rule knows.
func (l *log) lastWords(s *Signature) finding {
	s.Text, s.Weak = fmt.Sprintf("exit status %d", l.Status), true
	last := -1
	for i, line := range l.lines[:l.stdoutFrom] {
		if !logPrefix.MatchString(line) || errorLevel.MatchString(line) && (last < 0 || logPrefix.MatchString(l.lines[last])) {
			last = i
		}
	}
	if last < 0 {
		// Standard output is often the program itself, so it counts only if it complains.
		last = slices.IndexFunc(l.lines, func(line string) bool { return complaint.MatchString(line) && !logPrefix.MatchString(line) })
	}
	if last < 0 {
		return finding{first: len(l.lines), line: len(l.lines)}
	}
	text := logPrefix.ReplaceAllString(l.lines[last], "")
	s.Text, s.Weak = l.mask(text), false
	return finding{text: text, first: max(last-5, 0), line: last}
}

var complaint = regexp.MustCompile(`(?i)\b(error|fail(ed|ure)?|fatal|crash(ed)?|bug|panic|mismatch)\b`)
