package edit

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

// Lanes describes an op whose results each have their own operands, region
// arguments and yields, so that one can go without the others.
type Lanes struct {
	Op *ir.Op
	// The positions in the operands and in each region's arguments, for lane i.
	operands, args func(i int) []int
	yields         bool
	loop           bool
}

var (
	loops    = source.Set("scf.for affine.for scf.while stablehlo.while mhlo.while")
	branches = source.Set("scf.if affine.if scf.index_switch scf.execute_region stablehlo.if stablehlo.case mhlo.if mhlo.case")
)

// LanesOf reports false for an op that has no lanes that can go.
func LanesOf(op *ir.Op) (Lanes, bool) {
	n, operands := len(op.Results), len(op.Operands())
	if n == 0 || len(op.Regions) == 0 || slices.ContainsFunc(op.Regions, func(r *ir.Region) bool { return r.Terminator() == nil }) {
		return Lanes{}, false
	}
	at := func(offsets ...int) func(int) []int {
		return func(i int) (positions []int) {
			for _, offset := range offsets {
				positions = append(positions, offset+i)
			}
			return positions
		}
	}
	l := Lanes{Op: op, operands: at(), args: at(), yields: true}
	args := len(op.Regions[0].Args())
	switch variadic := op.IsHLO() && n > 1 && args == 2*n; {
	case branches[op.Name]:
	case loops[op.Name] && operands >= n && args >= n && (op.Mnemonic() == "for" || operands == n):
		l.operands, l.args, l.loop = at(operands-n), at(args-n), true
	case variadic && strings.HasPrefix(op.Mnemonic(), "reduce"):
		l.operands, l.args = at(0, n), at(0, n)
	case variadic && op.Mnemonic() == "scatter":
		l.operands, l.args = at(0, n+1), at(0, n)
	case variadic && op.Mnemonic() == "sort":
		l.operands, l.args, l.yields = at(0), func(i int) []int { return []int{2 * i, 2*i + 1} }, false
	case (op.Name == "tt.reduce" || op.Name == "tt.scan") && op.Generic() && n > 1 && args == 2*n:
		l.operands, l.args = at(0), at(0, n)
	default:
		return l, false
	}
	return l, !l.yields || !slices.ContainsFunc(op.Regions, func(r *ir.Region) bool { return len(r.Terminator().Operands()) < n && !l.tests(r) })
}

// IsLoop reports whether each lane goes round: from an operand to an argument, a yield and a result.
func (l Lanes) IsLoop() bool { return l.loop }

// tests reports whether r is the condition of a StableHLO while, which yields no lane.
func (l Lanes) tests(r *ir.Region) bool { return l.loop && l.Op.IsHLO() && r == l.Op.Regions[0] }

// Values returns the values of lane i: its result, then operands, arguments and yields.
func (l Lanes) Values(i int) []*ir.Value {
	values := []*ir.Value{l.Op.Results[i]}
	pick := func(from []*ir.Value, positions []int) {
		for _, p := range positions {
			if p < len(from) {
				values = append(values, from[p])
			}
		}
	}
	pick(l.Op.Operands(), l.operands(i))
	for _, r := range l.Op.Regions {
		pick(r.Args(), l.args(i))
		if yielded := r.Terminator().Operands(); l.yields && !l.tests(r) {
			pick(yielded, []int{len(yielded) - len(l.Op.Results) + i})
		}
	}
	return values
}

// DropLane removes the lane that has a result. In a loop its initial value takes over.
func (e *Editor) DropLane(result *ir.Value) {
	op := result.Op
	l, ok := LanesOf(op)
	i, n := slices.Index(op.Results, result), len(op.Results)
	if !ok || i < 0 || n == 1 && op.IsHLO() {
		return
	}
	e.Lose(result)
	operands := op.Operands()
	for _, r := range op.Regions {
		args, gone := r.Args(), l.args(i)
		if !l.loop && !op.Generic() {
			gone = []int{2 * i, 2*i + 1} // a custom reducer pairs them
		}
		for _, p := range gone {
			if p < len(args) && l.loop {
				e.Forward(args[p], operands[l.operands(i)[0]])
			} else if p < len(args) {
				e.Lose(args[p])
			}
		}
		if len(r.Entry().Args) > 0 {
			r.Entry().EditArgs(ir.Dropping(gone...))
		}
		if end := r.Terminator(); l.yields && !l.tests(r) {
			dropYield(end, n-i)
		}
	}
	switch {
	case op.Generic():
		op.EditOperands(ir.Dropping(l.operands(i)...))
		shortenLastSegment(op, len(l.operands(i)))
	case l.loop:
		dropIterArg(op, i)
	case op.IsHLO():
		dropReduced(op, i, n)
	}
	op.Params = slices.DeleteFunc(op.Params, func(v *ir.Value) bool { return e.lost[v] })
	op.EditResults(ir.Dropping(i))
}

// dropYield removes an operand of a terminator, counted from the end.
func dropYield(end *ir.Op, fromEnd int) {
	n := len(end.Operands())
	if end.Name == "scf.condition" && !end.Generic() {
		n-- // the condition stands apart
	}
	end.EditOperands(ir.Dropping(n - fromEnd))
}

var lastSegment = regexp.MustCompile(`\d+>$`)

func shortenLastSegment(op *ir.Op, by int) {
	op.SetAttr("operandSegmentSizes", lastSegment.ReplaceAllStringFunc(op.Attr("operandSegmentSizes"), func(size string) string {
		n, _ := strconv.Atoi(strings.TrimSuffix(size, ">"))
		return strconv.Itoa(n-by) + ">"
	}))
}

// dropIterArg removes an item of (%a = %x, ...).
func dropIterArg(op *ir.Op, i int) {
	at := slices.IndexFunc(op.Tokens, func(t ir.Token) bool {
		return t.Group != nil && len(t.Group.Tokens) > 2 && t.Group.Tokens[1].Text == "="
	})
	if at < 0 {
		return
	}
	items := op.Tokens[at].Items()
	op.Params = slices.DeleteFunc(op.Params, func(v *ir.Value) bool { return i < len(items) && v == items[i][0].Value })
	op.Tokens[at].DropItems(ir.Dropping(i))
	if op.Name == "scf.while" {
		op.DropOperandTypes(ir.Dropping(i))
	}
	if len(items) == 1 && op.Tokens[at-1].Text == "iter_args" {
		op.Tokens = slices.Delete(op.Tokens, at-1, at+1)
	}
}

// dropReduced removes the two pairs of lane i from
// (%x init: %c), ... across ... reducer(%a: T, %b: T) ...
func dropReduced(op *ir.Op, i, n int) {
	op.DropOperandTypes(ir.Dropping(i, n+i))
	if reducer := op.Index("reducer"); reducer >= 2*n && reducer+n < len(op.Tokens) && len(ir.SplitItems(op.Tokens[1:2*n])) == n {
		op.Tokens = slices.Delete(op.Tokens, reducer+1+i, reducer+2+i)
		op.Tokens[reducer+1].Space = ""
		items := slices.Delete(ir.SplitItems(op.Tokens[1:2*n]), i, i+1)
		op.Tokens = slices.Replace(op.Tokens, 1, 2*n, ir.JoinItems("", items)...)
	}
}
