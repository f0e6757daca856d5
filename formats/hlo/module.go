package hlo

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/graph"
)

// A module is a parsed program.
type module struct {
	preamble     string // comments before the header
	name         string // empty if there is no header
	header       attributes
	tables       string // stack frames, for metadata to refer to
	computations []*computation
	entry        *computation
	ops          []*instruction // as parsed, by id
	sigil        string         // what names begin with: % or nothing
}

type computation struct {
	id           int
	name         string
	instructions []*instruction // in any order once edited, and with the removed ones
	parameters   []*instruction
	root         *instruction
	trailer      attributes
	callers      []*instruction
	height       int // the longest chain of calls below it

	signature string // as written; printed while the result is still signed
	signed    *shape
	grown     bool // so its names may clash
}

type instruction struct {
	id       int // graph.None for one that an edit made
	name     string
	shape    *shape
	code     string
	literal  string // between the parentheses of a constant or a parameter
	operands []*instruction
	attributes
	parent *computation
	kind   graph.Kind
	note

	raw        string // as written, or empty once edited
	start, end int    // in the text
	inferred   bool   // the text gives no shape
	restated   bool   // its name or shape has changed, so its users' raw text is out of date

	uses    []use
	heir    *instruction // what has taken over its uses
	isHeir  bool
	removed bool
	filler  bool // it stands in for a value that this edit cut
	placed  bool // by sorted
}

// A note is what an op carries from one program to the next besides its text.
type note struct {
	mark   graph.Mark
	origin int // the value of the loaded program that it is, or graph.None
}

// A use is an operand position. Edits leave outdated uses behind, and readers skip them.
type use struct {
	user *instruction
	slot int
}

func (u use) reads(v *instruction) bool {
	return !u.user.removed && u.slot < len(u.user.operands) && u.user.operands[u.slot] == v
}

type attribute struct {
	key, value string
	callees    []*computation // instead of value, if it names computations
	after      []*instruction // instead of value, for control-predecessors
}

type attributes []attribute

func (as attributes) find(key string) int {
	return slices.IndexFunc(as, func(a attribute) bool { return a.key == key })
}

func (as attributes) get(key string) string {
	if i := as.find(key); i >= 0 {
		return as[i].value
	}
	return ""
}

func (as attributes) ints(key string) []int { return parseInts(as.get(key)) }

// number returns an attribute that is one integer, or graph.None.
func (as attributes) number(key string) int {
	n, err := strconv.Atoi(strings.Trim(as.get(key), "{ }"))
	if err != nil {
		return graph.None
	}
	return n
}

// with returns the attributes with key set to value, or without key if value is empty.
func (as attributes) with(key, value string) attributes {
	switch i := as.find(key); {
	case i < 0 && value == "":
		return as
	case i < 0:
		return append(slices.Clip(as), attribute{key: key, value: value})
	case value == "":
		return slices.Concat(as[:i], as[i+1:])
	default:
		return slices.Concat(as[:i], attributes{{key: key, value: value}}, as[i+1:])
	}
}

var signedInteger = regexp.MustCompile(`-?\d+`)

func parseInts(text string) []int {
	var ints []int
	for _, digits := range signedInteger.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		ints = append(ints, n)
	}
	return ints
}

func joinInts(ints []int, separator string) string {
	words := make([]string, len(ints))
	for i, n := range ints {
		words[i] = strconv.Itoa(n)
	}
	return strings.Join(words, separator)
}

func (m *module) isScheduled() bool { return m.header.get("is_scheduled") == "true" }

// set changes an attribute, or removes it if value is empty.
func (in *instruction) set(key, value string) {
	if in.get(key) != value || value == "" && in.find(key) >= 0 {
		in.attributes, in.raw = in.with(key, value), ""
	}
}

func (in *instruction) setShape(s *shape) { in.shape, in.raw, in.restated = s, "", true }

// callees returns the computations that in calls. A loop's body comes first, and
// branches are in the order of their operands.
func (in *instruction) callees() []*computation {
	var callees []*computation
	for _, a := range in.attributes {
		if a.key == "body" || a.key == "true_computation" {
			callees = slices.Concat(a.callees, callees)
		} else {
			callees = append(callees, a.callees...)
		}
	}
	return callees
}

// arguments returns the operands that in passes to its i-th callee, and whether it
// is a well-formed op that passes whole values.
func (in *instruction) arguments(i int) ([]*instruction, bool) {
	callees, arguments := in.callees(), in.operands
	switch {
	case (in.code == "call" || in.code == "fusion") && len(callees) == 1:
	case in.code == "while" && len(callees) == 2 && len(arguments) == 1:
	case in.code == "conditional" && len(callees) > 0 && len(arguments) == len(callees)+1:
		arguments = arguments[i+1 : i+2]
	default:
		return nil, false
	}
	return arguments, len(arguments) == len(callees[i].parameters)
}

// ownsCallees reports whether edits may change the signatures of in's callees.
func (in *instruction) ownsCallees() bool {
	callees := in.callees()
	for i, c := range callees {
		if _, ok := in.arguments(i); !ok || len(c.callers) != 1 {
			return false
		}
	}
	return len(callees) > 0 && !in.removed && in.shape.isKnown()
}

// owner returns the op with which c's signature can change, or nil.
func (c *computation) owner() *instruction {
	if len(c.callers) == 1 && c.callers[0].ownsCallees() {
		return c.callers[0]
	}
	return nil
}

// calledBy reports whether an op with one of the opcodes calls c.
func (c *computation) calledBy(codes ...string) bool {
	return len(c.callers) > 0 && slices.Contains(codes, c.callers[0].code)
}

// index returns which element of its operand in picks, or graph.None if it is not
// a well-formed get-tuple-element.
func (in *instruction) index() int {
	if in.code == "get-tuple-element" && len(in.operands) == 1 {
		if i := in.number("index"); i >= 0 && i < len(in.operands[0].shape.parts) {
			return i
		}
	}
	return graph.None
}

// leader returns the op without which in cannot exist, or nil.
func (in *instruction) leader() *instruction {
	follows := in.code == "get-tuple-element" || strings.HasSuffix(in.code, "-done") ||
		strings.HasSuffix(in.code, "-update")
	if follows && len(in.operands) > 0 {
		return in.operands[0]
	}
	return nil
}

// classify sets in's kind from those of its operands.
func (in *instruction) classify() {
	fed := func(kind graph.Kind) bool { return len(in.operands) == 1 && in.operands[0].kind == kind }
	switch {
	case in.code == "parameter", in.code == "get-tuple-element" && fed(graph.Input):
		in.kind = graph.Input
	case in.code == "constant", in.code == "broadcast" && fed(graph.Constant), in.code == "after-all" && len(in.operands) == 0:
		in.kind = graph.Constant
	case in.code == "tuple", in.code == "get-tuple-element":
		in.kind = graph.Glue
	default:
		in.kind = graph.Compute
	}
}

func (in *instruction) isPinned() bool { return in.mark&graph.Pinned != 0 }

// isUsed takes constant time on average.
func (in *instruction) isUsed() bool {
	for len(in.uses) > 0 && !in.uses[len(in.uses)-1].reads(in) {
		in.uses = in.uses[:len(in.uses)-1]
	}
	return len(in.uses) > 0 || in.parent.root == in
}

// currentUses returns each use of in once.
func (in *instruction) currentUses() []use {
	var uses []use
	seen := map[use]bool{}
	for _, u := range in.uses {
		if u.reads(in) && !seen[u] {
			uses, seen[u] = append(uses, u), true
		}
	}
	return uses
}

// isShared reports whether in has several uses. To be the root is one.
func (in *instruction) isShared() bool {
	n := len(in.currentUses())
	return n > 1 || n == 1 && in.parent.root == in
}

// link finds the callers of each computation, and returns those that the entry or
// a pinned op needs.
func (m *module) link() []*computation {
	for _, c := range m.computations {
		c.callers = nil
	}
	var needed []*computation
	for _, c := range slices.Backward(m.computations) {
		if c != m.entry && c.callers == nil && !slices.ContainsFunc(c.instructions, (*instruction).isPinned) {
			continue
		}
		needed = append(needed, c)
		for _, in := range c.instructions {
			if !in.removed {
				for _, callee := range in.callees() {
					callee.callers = append(callee.callers, in)
				}
			}
		}
	}
	slices.Reverse(needed)
	return needed
}
