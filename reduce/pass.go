package reduce

// A Pass lists edits of one kind. It knows nothing of the search.
type Pass struct {
	Name     string
	Strategy Strategy
	// Restart sends the search back to the first pass after a success, for edits
	// that give the earlier passes a new program to work on.
	Restart bool
	// Polishes says that its edits give the other passes nothing new, so they do not run again for its sake.
	Polishes bool
	// List returns the edits of p at a level, counted from 0, or nil past the last
	// level. A level is listed after the one before it has been searched.
	List func(p Program, level int) *Edits
}

// Abort is what a pass panics with when something that it relies on, such as a helper
// process, has broken. Run then returns Err: having no edits to offer would be taken
// for a fixpoint.
type Abort struct{ Err error }

// Edits is a numbered set of edits to one program.
type Edits struct {
	// Weights holds, for each edit, about how much it removes; but see Bisect.
	Weights []int
	// Apply makes the chosen edits, given in ascending order, or returns nil to
	// decline. It must be deterministic.
	Apply func(chosen []int) Program
	// Gate ends the pass after this level unless the pass has changed the program,
	// for later levels that cannot succeed then.
	Gate bool
	// SomeFail says that the edits are all but sure to fail together, so that no call is spent on that.
	SomeFail bool
	// Waits says that the edits seldom succeed, and would save little time if they did. The search
	// leaves them out when it first goes through the passes, so that they need not fail twice.
	Waits bool
	// Controls, if set, is for edits that could make a program fail for a new reason but in
	// the same way. It returns further candidates, which are judged if the edited program
	// shows the bug. The edits are accepted only if each gets the verdict that it expects.
	Controls func(chosen []int) []Control
}

// A Control is a candidate whose verdict is known if some edits are harmless.
type Control struct {
	Candidate Candidate
	ShowsBug  bool
	// Otherwise, if set, is judged in this control's stead if this one gets the other verdict.
	Otherwise *Control
}

// A Strategy says how the edits of a level relate.
type Strategy int

const (
	// Halve suits edits of which most succeed: it tries all, then halves by weight.
	Halve Strategy = iota
	// Singly suits edits of which few succeed: it tries each in turn.
	Singly
	// FirstOf suits alternatives: the first that succeeds ends the level.
	FirstOf
	// Bisect suits edits in order from the safest to the riskiest, of which one is likely to be
	// needed. Their weights are the odds of that. It finds the first needed edit, and then
	// tries those after it in one call. It never tries all edits together.
	Bisect
)

// OneLevel adapts a listing that has no levels to Pass.List.
func OneLevel(list func(Program) *Edits) func(Program, int) *Edits {
	return func(p Program, level int) *Edits {
		if level > 0 {
			return nil
		}
		return list(p)
	}
}
