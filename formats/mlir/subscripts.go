package mlir

import (
	"strings"

	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// zeroSubscripts replaces the expressions by which affine loads and stores index.
var zeroSubscripts = simplePass("subscripts", func(_ *program, e *edit.Editor) []action {
	var actions []action
	for _, op := range e.File.Ops() {
		at := op.Index("[")
		isAccess := strings.HasSuffix(op.Name, "load") || strings.HasSuffix(op.Name, "store")
		if op.Dialect() != "affine" || !isAccess || op.Generic() || at < 0 {
			continue
		}
		for i, item := range op.Tokens[at].Items() {
			if ir.Text(item) == "0" {
				continue
			}
			actions = append(actions, func() {
				items := op.Tokens[at].Items()
				items[i] = []ir.Token{{Text: "0"}}
				op.Tokens[at].Group.Tokens = ir.JoinItems("", items)
			})
		}
	}
	return actions
})
