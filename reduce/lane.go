package reduce

// A lane is a task under way. Its candidates hold its own successes and those of earlier
// rounds, but not those of the other lanes of its round, so no lane waits for another.
type lane struct {
	task
	best    Program
	bestKey string
	taken   []int
	// won says that best has been judged Yes in this lane.
	won bool
	// verdicts tells the ways through a lane apart.
	verdicts string
}

// A step is a lane that has ended, or that waits for the verdict on one candidate: the edited
// program, or after that one of its controls.
type step struct {
	lane
	*question
	next [2]*step // after No and after Yes, once needed
}

// A question asks whether the tried edits keep the bug.
type question struct {
	tried, rest group
	chosen      []int
	program     Program
	programKey  string
	candidate   Candidate
	key         string
	expectsNo   bool
	otherwise   *Control  // to be judged if the verdict is not the expected one
	controls    []Control // still to be judged
}

func (s *step) hasEnded() bool { return s.question == nil }

// accepts reports whether the verdict makes q's program the best one of its lane.
func (q *question) accepts(yes bool) bool { return yes != q.expectsNo && len(q.controls) == 0 }

// about returns the question about one of q's controls, which the others follow.
func (q question) about(control Control, others []Control) *question {
	q.candidate, q.key = control.Candidate, control.Candidate.Key()
	q.expectsNo, q.otherwise, q.controls = !control.ShowsBug, control.Otherwise, others
	return &q
}

// ask runs a lane to its next question, or to its end.
func (se *search) ask(r *round, l lane) *step {
	for !l.isDone() {
		q := &question{}
		q.tried, q.rest = r.sieve.next(l.task)
		q.chosen = q.tried.addedTo(l.taken)
		made := se.make(&r.state, q)
		switch {
		case made && q.key == l.bestKey:
			// Earlier edits left these nothing to do, so they say nothing of the rest.
			l.group, l.blocked, l.steps = q.rest, false, l.steps-1
		case made && q.program.Size().Less(l.best.Size()) && se.listControls(&r.state, q):
			return &step{lane: l, question: q}
		default:
			l.task = l.afterFailure(q.tried, q.rest)
		}
	}
	return &step{lane: l}
}

// make applies the chosen edits, and reports false if the pass declines.
func (se *search) make(s *state, q *question) bool {
	if q.program, _ = guard(se, s.pass, func() Program { return s.edits.Apply(q.chosen) }); q.program == nil {
		return false
	}
	q.candidate = q.program.Candidate()
	q.key = q.candidate.Key()
	q.programKey = q.key
	return true
}

// listControls reports false if the pass fails to.
func (se *search) listControls(s *state, q *question) (ok bool) {
	if s.edits.Controls == nil {
		return true
	}
	q.controls, ok = guard(se, s.pass, func() []Control { return s.edits.Controls(q.chosen) })
	return ok
}

// follow returns the step of the same lane that comes after a verdict.
func (se *search) follow(r *round, s *step, yes bool) *step {
	branch, l := 0, s.lane
	if yes {
		branch = 1
	}
	if s.next[branch] != nil {
		return s.next[branch]
	}
	l.verdicts += "ny"[branch : branch+1]
	switch {
	case s.accepts(yes):
		l.task, l.best, l.bestKey, l.taken, l.won = l.afterSuccess(s.tried, s.rest), s.program, s.programKey, s.chosen, true
		s.next[branch] = se.ask(r, l)
	case yes != s.expectsNo:
		s.next[branch] = &step{lane: l, question: s.about(s.controls[0], s.controls[1:])}
	case s.otherwise != nil:
		s.next[branch] = &step{lane: l, question: s.about(*s.otherwise, s.controls)}
	default:
		l.task = l.afterFailure(s.tried, s.rest)
		s.next[branch] = se.ask(r, l)
	}
	return s.next[branch]
}
