package mlir

import (
	"slices"

	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// shardedValues removes the unused operands of a sdy.manual_computation, and its
// results, each with its sharding.
func shardedValues(e *edit.Editor, op *ir.Op) []action {
	in, out := op.Index("in_shardings"), op.Index("out_shardings")
	body := slices.IndexFunc(op.Tokens, func(t ir.Token) bool { return t.Region != nil })
	if in < 0 || out < 0 || body < max(in, out)+3 || !op.HasFunctionType() || op.Regions[0].Terminator() == nil {
		return nil
	}
	var actions []action
	for _, param := range op.Params {
		if param.Uses > 0 || len(op.Params) != len(op.Operands()) {
			continue
		}
		actions = append(actions, func() {
			i := slices.Index(op.Params, param)
			op.EditOperands(ir.Dropping(i))
			op.Tokens[in+2].DropItems(ir.Dropping(i))
			op.Tokens[body-1].DropItems(ir.Dropping(i))
			op.Params = slices.Delete(slices.Clone(op.Params), i, i+1)
		})
	}
	for _, result := range op.Results {
		actions = append(actions, func() {
			drop := ir.Dropping(slices.Index(op.Results, result))
			e.Lose(result)
			op.EditResults(drop)
			op.Tokens[out+2].DropItems(drop)
			op.Regions[0].Terminator().EditOperands(drop)
		})
	}
	return actions
}
