package graph

import "opreduce/reduce"

// coreOps is the number of computing ops that most bugs need.
const coreOps = 2

// Waiting makes a pass that removes ops wait, as in reduce.Edits, once so few are left that all are likely needed.
func Waiting(pass reduce.Pass) reduce.Pass {
	list := pass.List
	pass.List = func(p reduce.Program, level int) *reduce.Edits {
		edits := list(p, level)
		if edits != nil && len(edits.Weights) > 0 {
			edits.Waits = len(p.(Program).Graph().where(func(_ int, op *Op) bool { return op.Kind == Compute })) <= coreOps
		}
		return edits
	}
	return pass
}
