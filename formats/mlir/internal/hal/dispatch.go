package hal

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/mlir/internal/ir"
)

// A Dispatch is a function with a pipeline layout.
type Dispatch struct {
	Func    *ir.Op
	Exports []*ir.Op
	Layout  *Layout
	// TensorDialect has the type and the ops by which it loads and stores tensors. If empty, it uses memrefs.
	TensorDialect string

	written    string        // the layout as found
	configured bool          // as found
	copied     bool          // as found
	used       map[slot]bool // as found
}

// A slot is a binding or a constant.
type slot struct {
	kind   string // the op that reads it
	number int
}

var numberClause = map[string]string{Subspan: "binding", ConstantLoad: "ordinal"}

func slotOf(op *ir.Op) (slot, bool) {
	if word := numberClause[op.Name]; word != "" && op.Clause(word) != nil {
		number, err := strconv.Atoi(strings.Trim(op.Clause(word).Text, "( )"))
		return slot{op.Name, number}, err == nil
	}
	return slot{}, false
}

// Find returns the dispatch that a function with a body is, or nil. A test of one pass often leaves the executable out.
func Find(fn *ir.Op, f *ir.File) *Dispatch {
	exports := ExportsOf(fn)
	if fn.Name != "func.func" || fn.Generic() || exports == nil && !HasBindings(fn) {
		return nil
	}
	d := &Dispatch{Func: fn, Exports: exports, used: map[slot]bool{}}
	for _, op := range d.statingLayout() {
		if d.Layout == nil {
			d.Layout = layoutIn(op, f)
		}
		if s, ok := slotOf(op); ok {
			d.used[s] = true
		}
		if op.Name == Subspan && len(op.Results) == 1 {
			if dialect, _, ok := strings.Cut(op.Results[0].Type, ".dispatch.tensor<"); ok {
				d.TensorDialect = dialect[1:]
			}
		}
	}
	if d.Layout == nil {
		return nil
	}
	d.written, d.copied, d.configured = d.Layout.String(), d.copiesMemref(), d.hasLoweringConfig()
	return d
}

// statingLayout returns the ops that state the layout, all of which must agree.
func (d *Dispatch) statingLayout() []*ir.Op {
	return slices.DeleteFunc(slices.Concat(d.Exports, d.Func.Regions[0].Ops()), func(op *ir.Op) bool {
		return op.Gone || !IsExport(op) && numberClause[op.Name] == "" || op.Clause("layout") == nil
	})
}

// DropUnused takes the bindings and constants that have lost their last user out of the
// layout, and renumbers the rest. With all, those that never had one go too.
func (d *Dispatch) DropUnused(all bool) {
	ops, users := d.statingLayout(), map[slot][]*ir.Op{}
	for _, op := range ops {
		if s, ok := slotOf(op); ok {
			users[s] = append(users[s], op)
		}
	}
	kept := func(kind string, count int) (numbers []int) {
		for number := range count {
			s := slot{kind, number}
			if users[s] == nil && (all || d.used[s]) {
				continue
			}
			for _, op := range users[s] {
				op.Clause(numberClause[kind]).Text = "(" + strconv.Itoa(len(numbers)) + ")"
			}
			numbers = append(numbers, number)
		}
		return numbers
	}
	var bindings []string
	for _, number := range kept(Subspan, len(d.Layout.Bindings)) {
		bindings = append(bindings, d.Layout.Bindings[number])
	}
	d.Layout.Bindings, d.Layout.Constants = bindings, len(kept(ConstantLoad, d.Layout.Constants))
}

// BecameCopy reports whether edits have made the dispatch store a memref's tensor just as it
// was loaded, which no GPU back end compiles.
func (d *Dispatch) BecameCopy() bool { return !d.copied && d.copiesMemref() }

func (d *Dispatch) copiesMemref() bool {
	return slices.ContainsFunc(d.Func.Regions[0].Entry().Ops, func(op *ir.Op) bool {
		if op.Gone || op.Name != BufferStore || !IsStore(op) {
			return false
		}
		def := op.Operands()[0].Def()
		return def != nil && def.Name == BufferLoad
	})
}

// WriteLayout makes every op state the layout, if that has changed.
func (d *Dispatch) WriteLayout() {
	if text := d.Layout.String(); text != d.written {
		for _, op := range d.statingLayout() {
			op.Clause("layout").Text = "(" + text + ")"
		}
	}
}
