// Package dims tells package shapes how the axes of a file's tensors are related,
// and writes new sizes back, with the attributes and constants that depend on them.
package dims

import (
	"slices"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// A Description is the model of one tree, and the way to resize that tree.
type Description struct {
	Model           *shapes.Model
	shapes.Solution // once Resize is called

	values   map[*ir.Value][]slot
	ops      map[*ir.Op][]slot
	strides  map[int]stride // by axis
	aliases  map[string]string
	metadata string   // has the resources
	guessed  []*ir.Op // the ops that no rule knows
	editor   *edit.Editor
	// fixes run once there is a solution, and report whether they can follow it.
	fixes  []func() bool
	last   []func()        // run after the fixes
	before shapes.Solution // the sizes as written
}

// A slot is a shaped type: that of a value, or a part of it.
type slot struct {
	written string
	shaped  ir.Shaped
	axes    shapes.Tensor
}

// Describe gives the same model for the same text.
func Describe(f *ir.File) *Description {
	d := &Description{Model: &shapes.Model{}, values: map[*ir.Value][]slot{}, ops: map[*ir.Op][]slot{}}
	d.aliases, d.strides = map[string]string{}, map[int]stride{}
	for _, op := range f.Top() {
		if op.Role == ir.Metadata {
			d.metadata = op.Tokens[0].Text
		}
		if op.Role == ir.Alias && len(op.Tokens) == 3 {
			d.aliases[op.Name] = ir.OneLine(op.Tokens[2].Text)
		}
	}
	ops := f.Ops()
	for _, op := range ops {
		d.relate(op)
		d.spell(op)
		d.shardings(op)
		if op.IsHLO() {
			d.dropDefaults(op)
		}
	}
	for _, op := range ops {
		for _, symbol := range op.Refs {
			if symbol != op.Callee() {
				d.tieAlike(slices.Concat(d.ops[op], d.ops[symbol]))
			}
		}
	}
	return d
}

// Resize changes the tree, which e then repairs. It reports false if some op cannot follow.
func (d *Description) Resize(solution shapes.Solution, e *edit.Editor) bool {
	d.Solution, d.editor = solution, e
	for _, fix := range d.fixes {
		if !fix() {
			return false
		}
	}
	for _, fix := range d.last {
		fix()
	}
	return true
}

// IsGuess reports whether Resize has changed an op whose rules are not all known.
func (d *Description) IsGuess() bool { return slices.ContainsFunc(d.guessed, d.changes) }

func (d *Description) later(fix func() bool) { d.fixes = append(d.fixes, fix) }

func (d *Description) tensor(sizes []int) shapes.Tensor {
	d.before = append(d.before, sizes...)
	return d.Model.Tensor(sizes)
}

func (d *Description) newSlots(text string) []slot {
	var slots []slot
	ir.ReplaceShaped(text, func(written string, s ir.Shaped) string {
		slots = append(slots, slot{written, s, d.tensor(s.Sizes)})
		d.layOut(slots[len(slots)-1])
		return written
	})
	return slots
}

func (d *Description) slots(values ...*ir.Value) []slot {
	var all []slot
	for _, v := range values {
		if _, ok := d.values[v]; !ok {
			d.values[v] = d.newSlots(v.Type)
		}
		all = append(all, d.values[v]...)
	}
	return all
}

// tensors returns the axes of each value. A value that is not one tensor has none.
func (d *Description) tensors(values []*ir.Value) []shapes.Tensor {
	tensors := make([]shapes.Tensor, len(values))
	for i, v := range values {
		if slots := d.slots(v); len(slots) == 1 {
			tensors[i] = slots[0].axes
		}
	}
	return tensors
}

// tieAlike gives the slots that are written alike the same sizes.
func (d *Description) tieAlike(slots []slot) {
	first := map[string]shapes.Tensor{}
	for _, s := range slots {
		if axes, ok := first[s.written]; ok {
			d.Model.Align(axes, s.axes)
		} else {
			first[s.written] = s.axes
		}
	}
}

// pair gives each value the sizes of its counterpart.
func (d *Description) pair(a, b []*ir.Value) {
	for i := range min(len(a), len(b)) {
		from, to := d.slots(a[i]), d.slots(b[i])
		for j := range min(len(from), len(to)) {
			d.Model.Align(from[j].axes, to[j].axes)
		}
	}
}

func (d *Description) isDynamic(axis int) bool { return d.before[axis] == shapes.Dynamic }

func (d *Description) resizes(axes shapes.Tensor) bool {
	return !slices.Equal(d.Sizes(axes), d.before.Sizes(axes))
}

// retype resizes the shaped types in a text, taking a slot for each.
func (d *Description) retype(text string, slots *[]slot) string {
	return ir.ReplaceShaped(text, func(written string, s ir.Shaped) string {
		if len(*slots) == 0 {
			return written
		}
		axes := (*slots)[0].axes
		if *slots = (*slots)[1:]; axes == nil || slices.Equal(d.Sizes(axes), s.Sizes) && d.restride(s.Rest, axes) == s.Rest {
			return written
		}
		s.Sizes, s.Rest = shapes.Kept(d.Sizes(axes)), d.restride(s.Rest, axes)
		return s.String()
	})
}

// changes reports whether the solution changes one of an op's types.
func (d *Description) changes(op *ir.Op) bool {
	return slices.ContainsFunc(d.ops[op], func(s slot) bool { return d.resizes(s.axes) })
}
