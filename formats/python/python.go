// Package python reduces Python scripts: TensorFlow, JAX, PyTorch or none of them.
//
// One instrumented run records each value's type, and the library calls that the
// compiled functions make. The first candidate is the script flattened, that is,
// rewritten as just those calls, without its classes, loops and configuration.
// Gradients and the models of libraries have ops that no line of the script calls.
// For those, another run logs the trace, which is the graph that the compiler is
// given, and the script is rebuilt from that. Whether or not one of these keeps the
// bug, ops are then cut and bypassed through the op graph, and other passes take
// apart the code around them.
//
// Parsing and editing are done by the package in helper/, in the user's own
// interpreter, which always knows the user's syntax.
package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/reduce"
)

// recordingPrefix starts the names of the files that the instrumented run writes.
const recordingPrefix = "python-recording"

// Load parses a script. The program is an io.Closer, to be closed once the search
// is over. A syntax error is a *source.Error.
func Load(in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	s := &shared{helper: newHelper(cmp.Or(in.Python, "python3")), input: in, rewritings: map[rewriting]graph.Program{}}
	loaded, err := s.load()
	if err != nil {
		s.close()
		return nil, nil, err
	}
	return loaded, passes(in.Clues), nil
}

// shared is what all the programs of one Load have in common.
type shared struct {
	*helper
	input     reduce.Input
	shelf     shelf
	lastLarge *program
	kept      int // how often input.Keep must match

	parsed        script // the input, without facts
	usesFramework bool
	tracesFirst   bool
	// These are made when they are first needed.
	recorded   *program // the input, with the facts of its recording
	recording  string
	trace      *string
	ways       int // to rebuild the input from its trace
	rewritings map[rewriting]graph.Program
}

func (s *shared) load() (*program, error) {
	var text string
	text, s.shelf = shelve(s.input.Text)
	var parsed struct {
		SyntaxError             *source.Error
		Program                 script
		Printed                 string
		UsesFramework, HidesOps bool
	}
	if err := s.call("parse", request{"text": text, "failure": failureTraits(s.input.Clues)}, &parsed); err != nil {
		return nil, err
	}
	if parsed.SyntaxError != nil {
		return nil, parsed.SyntaxError
	}
	s.parsed, s.kept, s.usesFramework = parsed.Program, s.keepMatches(parsed.Printed), parsed.UsesFramework
	if s.tracesFirst = parsed.HidesOps && s.input.Probe != nil; s.tracesFirst {
		return s.tracedInput()
	}
	return s.recordedInput()
}

// failureTraits returns the fields of the helper's Traits that follow from the clues.
func failureTraits(clues reduce.Clues) request {
	traits := request{
		"wrong_result": clues.WrongResult || clues.OwnCheck, "wrong_gradient": clues.WrongGradient, "not_finite": clues.NotFinite,
		"prints": clues.NotFinite || clues.AgainstBaseline || clues.SlowRun, "failing_call": clues.Call, "slow": clues.Slow,
	}
	if clues.OwnCheck {
		traits["own_error"] = cmp.Or(clues.Message, clues.Signature)
	}
	return traits
}

// recordedInput returns the input with the facts of an instrumented run.
// A run that fails still logs some, and the passes also work without any.
func (s *shared) recordedInput() (_ *program, err error) {
	if s.recorded == nil {
		if s.recording, err = s.probe("instrument", s.parsed); err == nil {
			s.recorded, err = s.annotatedInput(s.recording)
		}
	}
	return s.recorded, err
}

func (s *shared) annotatedInput(log string) (*program, error) {
	p, err := s.annotated(s.parsed, log)
	if err != nil {
		return nil, err
	}
	p.isInput = true
	return p, p.mark(s.input)
}

// annotated returns a script with the facts in its log, and with guesses for the rest.
func (s *shared) annotated(plain script, log string) (*program, error) {
	p := &program{shared: s}
	return p, s.call("annotate", request{"program": plain, "log": log}, &p.script)
}

// probe runs a script as the helper's method has prepared it, and returns its log.
func (s *shared) probe(method string, plain script) (string, error) {
	if s.input.Probe == nil {
		return "", nil
	}
	var prepared string
	if err := s.call(method, request{"program": plain}, &prepared); err != nil {
		return "", err
	}
	var log []byte
	files, _ := s.input.Probe(reduce.Candidate{Text: s.shelf.expand(prepared)})
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, recordingPrefix) && len(files[name]) > len(log) {
			log = files[name]
		}
	}
	return string(log), nil
}

func (s *shared) keepMatches(text string) int {
	if s.input.Keep == nil {
		return 0
	}
	n := 0
	for line := range strings.Lines(text) {
		n += len(s.input.Keep.FindAllStringIndex(strings.TrimSuffix(line, "\n"), -1))
	}
	return n
}
