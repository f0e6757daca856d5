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
