// Package edit changes a parsed file and then repairs it: values that lost their
// definition get a filler, values that lost their users become results, and
// signatures, calls, symbols and aliases follow.
package edit

import (
	"slices"
	"strconv"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/ir"
)

// An Editor collects the edits of one file, whose ops have their Kind and Mark.
// Finish makes them.
type Editor struct {
	File   *ir.File
	Filler graph.Filler

	referrers map[*ir.Op][]*ir.Op // before the edits
	funcs     map[*ir.Op]*function
	order     []*function // callees first
	forward   map[*ir.Value]*ir.Value
	lost      map[*ir.Value]bool
	splices   map[*ir.Op][]*ir.Op
	rebound   map[*ir.Op]bool // stores
	names     map[string]bool
	hlo       string // the dialect of new tensor constants, if not arith
	serial    int
	declined  bool
	last      []func()
}

// New returns an editor of f.
func New(f *ir.File) *Editor {
	e := &Editor{File: f, referrers: f.Referrers(), forward: map[*ir.Value]*ir.Value{}, lost: map[*ir.Value]bool{}}
	e.splices, e.rebound, e.hlo = map[*ir.Op][]*ir.Op{}, map[*ir.Op]bool{}, hloDialect(f)
	e.findFunctions()
	return e
}

// Cut removes an op, unless it turns out that nothing can stand in for it.
func (e *Editor) Cut(op *ir.Op) { op.Gone = op.Mark&graph.Pinned == 0 }

// Forward replaces the uses of a value.
func (e *Editor) Forward(from, to *ir.Value) {
	if to = e.resolve(to); to != from {
		e.forward[from] = to
	}
}

// Lose says that the caller has removed a value's definition.
func (e *Editor) Lose(v *ir.Value) { e.lost[v] = true }

// Last puts an edit off until the others have been made.
func (e *Editor) Last(edit func()) { e.last = append(e.last, edit) }

func (e *Editor) resolve(v *ir.Value) *ir.Value {
	end := v
	for e.forward[end] != nil {
		end = e.forward[end]
	}
	for v != end {
		v, e.forward[v] = e.forward[v], end
	}
	return end
}

func (e *Editor) isLost(v *ir.Value) bool { return v.Op != nil && v.Op.Gone || e.lost[v] }

// Finish repairs the file. It reports false if that cannot be done.
func (e *Editor) Finish() bool {
	for _, edit := range e.last {
		edit()
	}
	if e.declined {
		return false
	}
	if len(e.splices) > 0 {
		e.settle(e.File.Root)
	}
	e.cutExports()
	e.cutReferrers()
	for e.spare(e.File.Root) { // an op that is spared may need others
	}
	removeGone(e.File.Root)
	outside := &function{}
	for _, fn := range append(e.order, outside) {
		if (fn.op == nil || !fn.op.Gone) && !e.repair(fn) {
			return false
		}
	}
	e.sweepSymbols()
	removeGone(e.File.Root)
	sweepTop(e.File)
	return len(e.File.Top()) > 0
}

// cutReferrers cuts the ops that name a symbol which is gone.
func (e *Editor) cutReferrers() {
	var work []*ir.Op
	e.File.Root.Walk(func(op *ir.Op) bool {
		if parent := op.Parent(); parent != nil && parent.Gone && op.Symbol != "" {
			op.Gone = true
		}
		if op.Gone {
			work = append(work, op)
		}
		return !op.IsFunc
	})
	for ; len(work) > 0; work = work[1:] {
		for _, op := range e.referrers[work[0]] {
			if !op.Gone && op.Kind != graph.Glue && op.Role == ir.Operation && !op.IsFunc {
				e.Cut(op)
				work = append(work, op)
			}
		}
	}
}

// spare undoes the cuts of ops that others need and that no filler can replace, and reports
// whether there were any. It goes backwards, so that a chain of such ops takes one call.
func (e *Editor) spare(r *ir.Region) (changed bool) {
	revive := func(op *ir.Op) {
		for ; op != nil; op = op.Parent() {
			changed, op.Gone = changed || op.Gone, false
		}
	}
	for _, b := range slices.Backward(r.Blocks) {
		for _, op := range slices.Backward(b.Ops) {
			if op.Gone || op.Role != ir.Operation {
				continue
			}
			for _, inner := range op.Regions {
				changed = e.spare(inner) || changed
			}
			for _, symbol := range op.Refs {
				revive(symbol)
			}
			for t := range op.Uses() {
				if v := e.resolve(t.Value); v.Op != nil && (v.Stray || v.Op.Gone && v.Region == nil && !e.canFill(v, op)) {
					revive(v.Op)
				}
			}
		}
	}
	return changed
}

// removeGone takes the ops that are gone out of their blocks.
func removeGone(r *ir.Region) {
	for _, b := range r.Blocks {
		b.Ops = slices.DeleteFunc(b.Ops, func(op *ir.Op) bool { return op.Gone })
		for _, op := range b.Ops {
			for _, inner := range op.Regions {
				removeGone(inner)
			}
		}
	}
}

// freshName returns a name that no value of the file has.
func (e *Editor) freshName(prefix string) string {
	if e.names == nil {
		e.names = map[string]bool{}
		for _, op := range e.File.Ops() {
			for _, v := range op.Defined() {
				e.names[ir.BaseName(v.Name)] = true
			}
		}
	}
	for {
		e.serial++
		if name := prefix + strconv.Itoa(e.serial); !e.names[name] {
			return name
		}
	}
}
