package signature

import (
	"regexp"
	"slices"
	"strings"
)

var (
	term = regexp.MustCompile(`[A-Za-z_][\w.]*\w`)
	// identifier matches a name from some program's source, which outlasts the prose around it.
	identifier = regexp.MustCompile(`[_.]|[a-z][A-Z]`)
	// filler is what messages of any bug have: masks, the words of checks and statuses, common frames, and grammar.
	filler = regexp.MustCompile(`^(?:[A-Z_]+|\w*(?:Error|Exception)|(?i:error|failed|failure|check|status|non|assertion|expected|got|` +
		`crash|mlir|llvm|xla|iree_compiler|matchAndRewrite|runOnOperation|` +
		`the|an|of|to|in|on|is|be|was|for|and|or|but|not|no|with|that|this|at|as|by|from|vs|op|operation))$`)
	// unsuited matches what a library says of a program that was written for another release of it.
	unsuited = regexp.MustCompile(`^(?:AttributeError|NameError)|unexpected keyword argument|required (?:positional|keyword-only) argument|` +
		`was (?:deprecated|removed) in|Unrecognized config option`)
)

// Reworded reports whether a failure on another release of the compiler is this one. Between
// releases, code moves and messages are rewritten, so only most of their names need to agree.
func (s Signature) Reworded(other Signature) bool {
	switch {
	case s.Text == "" || other.Text == "":
		return false
	case s.SameText(other):
		return true
	case other.Unsuited(), s.isUnworded(), other.isUnworded():
		return false
	case s.isBareCrash() || other.isBareCrash(): // builds differ in their frames, and in which checks they keep
		return s.Signal == other.Signal || slices.Contains(faults, s.Signal) && slices.Contains(faults, other.Signal)
	}
	ourNames, ourWords := terms(s.Text)
	theirNames, theirWords := terms(other.Text)
	if ourNames != nil && theirNames != nil {
		return mostlyShared(ourNames, theirNames)
	}
	return mostlyShared(ourWords, theirWords)
}

// Unsuited reports whether the program failed because this release lacks something that it uses.
func (s Signature) Unsuited() bool { return s.Unparsed() || unsuited.MatchString(s.Text) }

// faults are the ways in which one bad access can end a process.
var faults = []string{"SIGSEGV", "SIGBUS", "SIGABRT"}

// isUnworded reports whether the text is opreduce's own name for a symptom, which no release can reword.
func (s Signature) isUnworded() bool { return s.Weak && s.Signal == "" }

func (s Signature) isBareCrash() bool { return s.Signal != "" && strings.HasPrefix(s.Text, s.Signal) }

// terms returns the identifiers in a text, and all its telling words.
func terms(text string) (names, words []string) {
	for _, word := range term.FindAllString(text, -1) {
		if filler.MatchString(word) || slices.Contains(words, strings.ToLower(word)) {
			continue
		}
		if words = append(words, strings.ToLower(word)); identifier.MatchString(word) {
			names = append(names, strings.ToLower(word))
		}
	}
	return names, words
}

// mostlyShared reports whether the longer list holds more than half of the shorter.
func mostlyShared(ours, theirs []string) bool {
	shared := 0
	for _, word := range ours {
		if slices.Contains(theirs, word) {
			shared++
		}
	}
	return 2*shared > min(len(ours), len(theirs))
}
