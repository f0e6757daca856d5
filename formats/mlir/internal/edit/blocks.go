package edit

import (
	"slices"
	"strings"

	"opreduce/formats/mlir/internal/ir"
)

// An Edge is a successor of a terminator, with the values passed to it.
type Edge struct {
	To   *ir.Block
	Args []*ir.Value
}

// Edges returns the edges that leave each block of r. In both forms the values
// passed to successors are a terminator's last operands.
func Edges(r *ir.Region) map[*ir.Block][]Edge {
	byName := map[string]*ir.Block{}
	for _, b := range r.Blocks {
		if b.Label != nil {
			byName[b.Label[0].Text] = b
		}
	}
	edges := map[*ir.Block][]Edge{}
	for _, b := range r.Blocks {
		if b.Last() == nil {
			continue
		}
		operands := b.Last().Operands()
		for _, t := range slices.Backward(b.Last().SuccessorTokens()) {
			if to := byName[t.Text]; to != nil {
				start := max(len(operands)-len(to.Args), 0)
				edges[b], operands = append(edges[b], Edge{to, operands[start:]}), operands[:start]
			}
		}
		slices.Reverse(edges[b])
	}
	return edges
}

var jumps = map[string]string{"cf": "cf.br", "llvm": "llvm.br", "vm": "vm.br", "spirv": "spirv.Branch"}

// CanJump reports whether a terminator's dialect has a plain branch.
func CanJump(end *ir.Op) bool { return jumps[end.Dialect()] != "" }

// Jump makes a block end with a plain branch along one of its edges.
func (e *Editor) Jump(b *ir.Block, edge Edge) {
	var names, types []string
	for _, v := range edge.Args {
		names, types = append(names, v.Name), append(types, v.Type)
	}
	old, to := b.Last(), edge.To.Label[0].Text
	text := jumps[old.Dialect()] + " " + to
	if old.Generic() {
		text = `"` + jumps[old.Dialect()] + `"(` + strings.Join(names, ", ") + ")[" + to + "] : (" + strings.Join(types, ", ") + ") -> ()"
	} else if names != nil {
		text += "(" + strings.Join(names, ", ") + " : " + strings.Join(types, ", ") + ")"
	}
	jump := ir.NewOp(text, edge.Args...)
	jump.Space, jump.Block, jump.Kind = old.Space, b, old.Kind
	b.Ops[len(b.Ops)-1] = jump
}

// Straighten removes the blocks of r that cannot be reached, and joins each block
// to its only predecessor if that has no other successor and mayJoin allows it. The
// edit is declined if a block can no longer reach an exit.
func (e *Editor) Straighten(r *ir.Region, mayJoin func(*ir.Block) bool) {
	edges := Edges(r)
	// The predecessors of each block that can be reached. nil stands for the outside.
	from := map[*ir.Block][]*ir.Block{r.Entry(): {nil}}
	var exits []*ir.Block
	for work := r.Blocks[:1:1]; len(work) > 0; work = work[1:] {
		if edges[work[0]] == nil {
			exits = append(exits, work[0])
		}
		for _, edge := range edges[work[0]] {
			if from[edge.To] == nil {
				work = append(work, edge.To)
			}
			from[edge.To] = append(from[edge.To], work[0])
		}
	}
	ends := map[*ir.Block]bool{nil: true} // the blocks that can reach an exit
	for work := exits; len(work) > 0; work = work[1:] {
		if !ends[work[0]] {
			ends[work[0]], work = true, append(work, from[work[0]]...)
		}
	}
	e.declined = e.declined || len(ends) <= len(from)

	for _, b := range r.Blocks {
		for from[b] != nil && len(edges[b]) == 1 && CanJump(b.Last()) {
			edge := edges[b][0]
			if !mayJoin(edge.To) || len(from[edge.To]) > 1 || len(edge.Args) != len(edge.To.Args) || edge.To.Last() == nil {
				break
			}
			for i, arg := range edge.To.Args {
				e.Forward(arg, edge.Args[i])
			}
			for _, op := range edge.To.Ops {
				op.Block = b
			}
			b.Ops, edges[b] = append(b.Ops[:len(b.Ops)-1], edge.To.Ops...), edges[edge.To]
			delete(from, edge.To)
		}
	}
	r.Blocks = slices.DeleteFunc(r.Blocks, func(b *ir.Block) bool { return from[b] == nil })
}

// DropBlockArg removes an argument of a block that is not the entry, from its label
// and from the branches to it.
func (e *Editor) DropBlockArg(b *ir.Block, arg *ir.Value) {
	i := slices.Index(b.Args, arg)
	for _, from := range b.Region.Blocks {
		end := from.Last()
		if end == nil || !slices.ContainsFunc(end.SuccessorTokens(), func(t *ir.Token) bool { return t.Text == b.Label[0].Text }) {
			continue
		}
		if end.Generic() {
			e.declined = e.declined || len(end.SuccessorTokens()) > 1
			end.EditOperands(ir.Dropping(i))
			continue
		}
		end.EditLists(func(tokens []ir.Token) []ir.Token {
			for at := len(tokens) - 2; at >= 0; at-- {
				if list := tokens[at+1].Group; tokens[at].Text == b.Label[0].Text && list != nil {
					if list.Tokens = ir.EditPairs("", list.Tokens, ir.Dropping(i)); list.Tokens == nil {
						tokens = slices.Delete(tokens, at+1, at+2)
					}
				}
			}
			return tokens
		})
	}
	b.EditArgs(ir.Dropping(i))
	e.Lose(arg)
}
