package edit

import (
	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/ir"
)

// Promote makes the ops of a block the body of the function that holds it, which
// must have FreeResults, and cuts the functions that they do not need.
func (e *Editor) Promote(block *ir.Block) {
	fn, ops := block.Last().Func(), block.Ops
	body, ret := fn.Regions[0], fn.Return()
	if block.Last().IsTerminator() {
		ops = ops[:len(ops)-1]
	}
	e.adopt(body.Entry(), ops, lineStart(ret.Space))
	block.Ops = nil
	for _, op := range body.Ops() {
		for _, v := range op.Defined() {
			e.lost[v] = true
		}
	}
	for _, b := range body.Blocks[1:] {
		for _, v := range b.Args {
			e.lost[v] = true
		}
	}
	ret.Block = body.Entry()
	ops = append(ops, ret)
	body.Entry().Ops, body.Blocks = ops, body.Blocks[:1]
	for i := range ret.Operands() {
		e.DropResult(fn, i)
	}
	e.cutAllBut(fn)
}

// cutAllBut cuts the functions beside fn that it does not need.
func (e *Editor) cutAllBut(fn *ir.Op) {
	needed := map[*ir.Op]bool{fn: true}
	for work := []*ir.Op{fn}; len(work) > 0; work = work[1:] {
		for _, op := range ir.WithNested(work[:1]) {
			for _, symbol := range op.Refs {
				if !needed[symbol] {
					needed[symbol], work = true, append(work, symbol)
				}
			}
		}
	}
	for _, op := range fn.Block.Ops {
		if op.IsFunc && op.Kind == graph.Symbol && !needed[op] {
			e.Cut(op)
		}
	}
}
