package mlir

import (
	"fmt"
	"sync"

	"opreduce/reduce"
)

// An adviser is a verifier that tells the passes what no rule of theirs does. That spares the compiler some runs.
type adviser struct {
	ask     func(reduce.Candidate) bool
	answers sync.Map
}

// newAdviser returns nil if there is none to ask.
func newAdviser(in reduce.Input) *adviser {
	if in.Rejects == nil || in.Clues.Invalid {
		return nil
	}
	return &adviser{ask: in.Rejects}
}

// remembering reports whether a program is invalid, and makes it only if the question is new.
func (a *adviser) remembering(question any, build func() reduce.Program) bool {
	key := fmt.Sprint(question)
	answer, known := a.answers.Load(key)
	if !known {
		p := build()
		answer = p == nil || a.ask(p.Candidate())
		a.answers.Store(key, answer)
	}
	return answer == true
}

// largestAsked is the size in bytes above which a question takes about as long as a run.
const largestAsked = 16 << 20

// unlessRejected returns a doubtful edit of p, or nil if the verifier rejects it.
func (p *program) unlessRejected(next reduce.Program) reduce.Program {
	a := p.input.adviser
	if next == nil || a == nil || p.size.Bytes > largestAsked || !next.Size().Less(p.size) {
		return next
	}
	if a.remembering(next.Candidate().Key(), func() reduce.Program { return next }) {
		return nil
	}
	return next
}

// askingFirst has the verifier see each edit of a pass before the compiler does.
func askingFirst(pass reduce.Pass) reduce.Pass {
	list := pass.List
	pass.List = func(current reduce.Program, level int) *reduce.Edits {
		edits := list(current, level)
		if edits != nil {
			apply := edits.Apply
			edits.Apply = func(chosen []int) reduce.Program { return current.(*program).unlessRejected(apply(chosen)) }
		}
		return edits
	}
	return pass
}
