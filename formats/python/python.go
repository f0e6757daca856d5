// Package python reduces Python scripts: TensorFlow, JAX, PyTorch or none of them.
//
// One instrumented run records each value's type, and the library calls that the
// compiled functions make. The first candidate is the script rewritten as just
// those calls, which does away with classes, loops and configuration at once.
// Whether or not it keeps the bug, ops are then cut and bypassed through the op
// graph, and other passes take apart the code around them.
//
// Parsing and editing are done by the package in helper/, in the user's own
// interpreter, which always knows the user's syntax.
package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/reduce"
)

// recordingPrefix starts the names of the files that the instrumented run writes.
const recordingPrefix = "python-recording"

// Load parses a script. The program is an io.Closer, to be closed once the search
// is over. A syntax error is a *source.Error.
func Load(in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	h, err := startHelper(cmp.Or(in.Python, "python3"))
	if err != nil {
		return nil, nil, err
	}
	s := &session{helper: h, input: in}
	if err := s.load(); err != nil {
		h.close()
		return nil, nil, err
	}
	return s.loaded, passes(), nil
}

// A session holds what all the programs of one Load share.
type session struct {
	*helper
	input  reduce.Input
	shelf  shelf
	loaded *program
	kept   int // how often input.Keep must match
}

func (s *session) load() error {
	var text string
	text, s.shelf = shelve(s.input.Text)
	var parsed struct {
		SyntaxError  *source.Error
		Instrumented string
	}
	args := request{"text": text, "wrong_result": s.input.Clues.WrongResult, "instrument": s.input.Probe != nil}
	if err := s.call("parse", args, &parsed); err != nil {
		return err
	}
	if parsed.SyntaxError != nil {
		return parsed.SyntaxError
	}

	var annotated struct {
		Graph   dataflow
		Labels  []label
		Printed string
	}
	if err := s.call("annotate", request{"log": s.record(parsed.Instrumented)}, &annotated); err != nil {
		return err
	}
	s.kept = s.keepMatches(annotated.Printed)
	s.loaded = &program{session: s}
	return s.call("mark", request{"marks": marks(annotated.Graph.graph(), annotated.Labels, s.input)}, &s.loaded.script)
}

// record returns the log of the instrumented script. A run that fails has still
// told something, and the passes also work with no log at all.
func (s *session) record(instrumented string) string {
	if s.input.Probe == nil {
		return ""
	}
	files, _ := s.input.Probe(reduce.Candidate{Text: s.shelf.expand(instrumented)})
	var longest []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, recordingPrefix) && len(files[name]) > len(longest) {
			longest = files[name]
		}
	}
	return string(longest)
}

func (s *session) keepMatches(text string) int {
	if s.input.Keep == nil {
		return 0
	}
	n := 0
	for line := range strings.Lines(text) {
		n += len(s.input.Keep.FindAllStringIndex(strings.TrimSuffix(line, "\n"), -1))
	}
	return n
}
