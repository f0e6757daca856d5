package mlir

import (
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// A setting is an attribute of a function or module that may tell a compiler how to treat
// all the ops inside, as the version of an op set does. Without it, every op can fail, and
// in the words of the bug. Once only the op with the bug is left, nothing would show that.
//
// So a setting goes only if it makes no difference to the input, which still has sound ops:
// without the setting, the input must fail as before, and its sound ops alone must not.
// If the input has no sound op to show that, and its error does not give a reason, settings stay.
func dropSettings(clues reduce.Clues) reduce.Pass {
	return reduce.Pass{Name: "settings", List: reduce.OneLevel(func(current reduce.Program) *reduce.Edits {
		return current.(*program).settingEdits(hidesItsReason(clues.Message))
	})}
}

func (p *program) settingEdits(needsSoundOp bool) *reduce.Edits {
	ops := p.parse().Ops()
	dialects := dialectsOf(ops)
	var names []string
	if !needsSoundOp || p.inputHasSoundOp(dialects) {
		for _, op := range ops {
			names = append(names, settingsOf(op, dialects)...)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	edits := graph.Offer(names, func(chosen []string) reduce.Program { return p.without(chosen, nil) })
	edits.Controls = func(chosen []int) []reduce.Control {
		var dropped []string
		for _, i := range chosen {
			dropped = append(dropped, names[i])
		}
		return p.controls(dropped)
	}
	return edits
}

// originsLeft returns the origins of the values that p still computes.
func (p *program) originsLeft() map[int]bool {
	left := map[int]bool{}
	for _, op := range p.parse().Ops() {
		for _, v := range op.Results {
			left[v.Origin] = left[v.Origin] || op.Kind == graph.Compute
		}
	}
	delete(left, graph.None)
	return left
}

// inputHasSoundOp reports whether the input computes something in one of the dialects that p no longer does.
func (p *program) inputHasSoundOp(dialects map[string]bool) bool {
	left := p.originsLeft()
	return slices.ContainsFunc(p.input.parse().Ops(), func(op *ir.Op) bool {
		return op.Kind == graph.Compute && dialects[op.Dialect()] && len(op.Results) > 0 && !left[op.Results[0].Origin]
	})
}

// controls returns the variants of the input that show whether some settings matter.
func (p *program) controls(settings []string) []reduce.Control {
	var controls []reduce.Control
	if whole := p.input.without(settings, nil); whole != nil {
		controls = append(controls, reduce.Control{Candidate: whole.Candidate(), ShowsBug: true})
	}
	if sound := p.input.without(settings, p.originsLeft()); sound != nil && sound.Size().Ops < p.input.Size().Ops {
		controls = append(controls, reduce.Control{Candidate: sound.Candidate()})
	}
	return controls
}

// without returns p less some settings, and less the ops that compute the values of some origins.
func (p *program) without(settings []string, origins map[int]bool) reduce.Program {
	e := edit.New(p.parse())
	for _, op := range e.File.Ops() {
		if op.IsFunc || op.IsModule() {
			for _, name := range settings {
				op.SetAttr(name, "")
			}
		}
		if slices.ContainsFunc(op.Results, func(v *ir.Value) bool { return origins[v.Origin] }) {
			e.Cut(op)
		}
	}
	if next := p.finish(e); next != nil {
		return next
	}
	return nil
}

// dialectsOf returns the dialects whose settings can matter to the ops. Those of StableHLO
// and its kin are known, and have rules of their own.
func dialectsOf(ops []*ir.Op) map[string]bool {
	dialects := map[string]bool{}
	for _, op := range ops {
		if !op.IsHLO() && !op.IsFunc && !op.IsModule() && !op.IsTerminator() {
			dialects[op.Dialect()] = true
		}
	}
	return dialects
}

// settingsOf returns the names of an op's settings: its attributes that belong to one of the
// dialects, and those that name no dialect and are not known.
func settingsOf(op *ir.Op, dialects map[string]bool) (names []string) {
	if !op.IsFunc && !op.IsModule() {
		return nil
	}
	for _, t := range op.Tokens {
		if !ir.IsDict(t) || t.Text[0] == '<' { // properties describe the op itself
			continue
		}
		for _, entry := range ir.Entries(t.Text) {
			name, value := ir.Entry(entry)
			if _, known := tritonNeed(op, name, value); known {
				continue
			}
			dialect, _, prefixed := strings.Cut(name, ".")
			if (!prefixed || dialects[dialect]) && !requiredAttrs[name] && !optionalAttrs[name] && name != "sym_visibility" {
				names = append(names, name)
			}
		}
	}
	return names
}
