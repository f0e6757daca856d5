package edit

import (
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// A fillerKey is a lost value, and the closed region that needs a filler for it.
type fillerKey struct {
	value *ir.Value
	home  *ir.Region
}

var (
	openDialects = source.Set("scf affine linalg tensor memref vector iree_linalg_ext async torch omp acc sparse_tensor")
	openHLO      = source.Set("while if case")
)

// IsOpen reports whether ops in r may use values from outside it.
func IsOpen(r *ir.Region) bool {
	switch op := r.Owner; {
	case op == nil || op.IsFunc || op.IsModule():
		return false
	case op.IsHLO():
		return openHLO[op.Mnemonic()] // a reducer that captures verifies, but does not compile
	default:
		return r.Captures || openDialects[op.Dialect()]
	}
}

// outermost returns the op that holds user, or is user, in the first region that is not open.
func outermost(user *ir.Op) *ir.Op {
	for IsOpen(user.Block.Region) {
		user = user.Parent()
	}
	return user
}

// canFill reports whether something simpler than its definition can stand in for v.
func (e *Editor) canFill(v *ir.Value, user *ir.Op) bool {
	if v.Type == "" || v.Op.Name == "torch.symbolic_int" {
		return user.IsTerminator() && e.FreeResults(user.Parent())
	}
	if e.Filler == graph.AsConstant && NeedsMeaning(user) {
		return false
	}
	if d := e.Dispatch(user.Func()); d != nil {
		return e.canFillInDispatch(d, v, user)
	}
	if e.takesInput(outermost(user).Block.Region) || e.constantText(v.Type, user) != "" {
		return true
	}
	return e.Filler == graph.AsInput && castable(v.Type, user) && (len(v.Op.Regions) > 0 || len(v.Op.Operands()) > 0)
}

// NeedsMeaning reports whether op checks the values of its operands, if they are constants.
func NeedsMeaning(op *ir.Op) bool {
	if op.IsONNX() {
		return IsParameter(op, len(op.Operands())-1)
	}
	return op.IsHLO() && strings.Contains(op.Name, "dynamic_") && !strings.HasSuffix(op.Name, "_slice")
}

func (e *Editor) takesInput(home *ir.Region) bool {
	return e.Filler == graph.AsInput && e.FreeArgs(home.Owner)
}

// castable is false for the handles of pattern and transform scripts, whose bodies allow no other ops,
// and in an IREE executable, which no back end could compile with a cast from nothing.
func castable(t string, user *ir.Op) bool {
	return !hal.InExecutable(user) && !strings.HasPrefix(t, "!pdl.") && !strings.HasPrefix(t, "!transform.")
}

// fill returns what stands in for a lost value, or nil.
func (r *repairer) fill(v *ir.Value, user *ir.Op) *ir.Value {
	anchor := outermost(user)
	home := anchor.Block.Region
	key := fillerKey{v, home}
	if v.Type == "" || r.fillers[key] != nil {
		return r.fillers[key]
	}
	if source := r.upstream(v); source != nil {
		return source
	}
	if len(home.Blocks) > 1 && len(home.Entry().Ops) > 0 {
		anchor = home.Entry().Ops[0]
	}
	if r.takesInput(home) {
		r.fillers[key] = &ir.Value{Name: r.freshName("%arg"), Type: v.Type, Op: r.op, Region: home, Origin: v.Origin}
		r.args.Add = append(r.args.Add, r.fillers[key])
	} else if arg := r.argumentLike(v, home); arg != nil {
		r.fillers[key] = arg
	} else if input := r.fromBindings(v, anchor); input != nil {
		r.fillers[key] = input
	} else if op := r.constant(v.Type, user); op != nil {
		r.insertBefore(anchor, op)
		r.fillers[key] = op.Results[0]
	}
	return r.fillers[key]
}

func (r *repairer) insertBefore(anchor, op *ir.Op) {
	op.Space, op.Block = lineStart(anchor.Space), anchor.Block
	r.inserts[anchor] = append(r.inserts[anchor], op)
	if anchor.Space == "" {
		anchor.Space = "\n"
	}
}

func (r *repairer) argumentLike(v *ir.Value, home *ir.Region) *ir.Value {
	for _, arg := range home.Args() {
		if arg.Type == v.Type && !r.isLost(arg) && r.Filler == graph.AsInput {
			return arg
		}
	}
	return nil
}

// upstream returns a surviving value of v's type that v was computed from, if that
// is in a body whose results are fixed. Without a user there, it would be dead code.
// An argument of the body is the second choice.
func (r *repairer) upstream(v *ir.Value) (argument *ir.Value) {
	const reach = 32
	def := v.Def()
	if def == nil || !def.Gone || r.Filler != graph.AsInput || r.FreeResults(def.Parent()) {
		return nil
	}
	work := def.Operands()
	for i := 0; i < min(len(work), reach); i++ {
		source := r.resolve(work[i])
		switch op := source.Def(); {
		case r.lost[source]:
		case op == nil:
			if argument == nil && source.Type == v.Type && source.Op == def.Parent() && !source.Stray {
				argument = source
			}
		case op.Block != def.Block:
		case op.Gone:
			work = append(work, op.Operands()...)
		case source.Type == v.Type && (op.Kind == graph.Compute || hal.IsWorkload(op)):
			return source
		}
	}
	return argument
}

// lineStart returns a line break and the indentation that space ends with.
func lineStart(space string) string { return "\n" + space[strings.LastIndexByte(space, '\n')+1:] }

// constant returns a new op that has one result of the type, or nil.
func (e *Editor) constant(t string, user *ir.Op) *ir.Op {
	text := e.constantText(t, user)
	switch {
	case text != "":
	case !castable(t, user):
		return nil
	case isGeneric(user):
		text = `"builtin.unrealized_conversion_cast"() : () -> ` + t
	default:
		text = "builtin.unrealized_conversion_cast to " + t
	}
	return e.NewConstant(text, t)
}

// NewConstant returns an op that has the given text after its one result.
func (e *Editor) NewConstant(text, t string, operands ...*ir.Value) *ir.Op {
	op := ir.NewOp(text, operands...)
	op.Kind = graph.Constant
	op.SetResults([]*ir.Value{{Name: e.freshName("%"), Type: t, Origin: graph.None, Uses: 1}})
	return op
}
