package mlir

import (
	"slices"

	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// dropResults removes the results of functions and the arguments that no op reads.
var dropResults = simplePass("arguments and results", func(_ *program, e *edit.Editor) []action {
	var args, results []action
	ops, read := e.File.Ops(), map[*ir.Value]bool{} // by more than a return
	for _, op := range ops {
		for t := range op.Uses() {
			read[t.Value] = read[t.Value] || !op.IsTerminator() || !op.Parent().IsFunc
		}
	}
	for _, op := range ops {
		if e.FreeArgs(op) {
			for i, v := range op.FuncArgs() {
				if v.Uses == 0 {
					args = append(args, func() { e.DropArg(op, i) })
				}
			}
		}
		if e.FreeResults(op) {
			for i := range op.Return().Operands() {
				if !slices.ContainsFunc(e.Referrers(op), func(call *ir.Op) bool { return i < len(call.Results) && read[call.Results[i]] }) {
					results = append(results, func() { e.DropResult(op, i) })
				}
			}
		}
		for _, r := range op.Regions {
			if len(r.Blocks) == 1 {
				continue
			}
			idle := idleArgs(r)
			for _, b := range r.Blocks[1:] {
				for _, v := range b.Args {
					if idle[v] {
						args = append(args, func() { e.DropBlockArg(b, v) })
					}
				}
			}
		}
	}
	return append(args, results...)
})

// idleArgs returns the arguments of later blocks that are at most passed on to
// others of their kind.
func idleArgs(r *ir.Region) map[*ir.Value]bool {
	idle, sources, passed := map[*ir.Value]bool{}, map[*ir.Value][]*ir.Value{}, map[*ir.Value]int{}
	for _, edges := range edit.Edges(r) {
		for _, edge := range edges {
			for i, v := range edge.Args {
				sources[edge.To.Args[i]] = append(sources[edge.To.Args[i]], v)
				passed[v]++
			}
		}
	}
	var busy []*ir.Value
	for _, b := range r.Blocks[1:] {
		for _, v := range b.Args {
			if idle[v] = true; v.Uses > passed[v] {
				busy = append(busy, v)
			}
		}
	}
	for ; len(busy) > 0; busy = busy[1:] {
		if v := busy[0]; idle[v] {
			delete(idle, v)
			busy = append(busy, sources[v]...)
		}
	}
	return idle
}
