package graph

import (
	"fmt"

	"opreduce/reduce"
)

// The passes that make one value serve for two.
var (
	// MergeOps merges ops that do the same to the same operands.
	MergeOps = reduce.Pass{Name: "merge ops", List: listOnce(mergeOps)}
	// MergeInputs replaces inputs and constants by an earlier input of their type.
	MergeInputs = reduce.Pass{Name: "merge inputs", List: listOnce(mergeInputs)}
)

func mergeOps(p Program, g *Graph) *reduce.Edits {
	var edits []replacement
	if twins, ok := p.(Twins); ok {
		identities, latest := twins.Identities(), map[string]int{}
		for i, op := range g.Ops {
			if identities[i] == "" || len(op.Results) != 1 || op.Kind == Input || op.Follows != None && op.Kind != Glue {
				continue
			}
			key := fmt.Sprint(identities[i], op.Operands)
			if v, ok := latest[key]; ok && g.visible(v, i) && op.Mark&Pinned == 0 {
				edits = append(edits, replacement{i, v})
			} else {
				latest[key] = op.Results[0]
			}
		}
	}
	return offerReplacements(p, g, edits)
}

func mergeInputs(p Program, g *Graph) *reduce.Edits {
	type pair struct{ from, to int }
	var edits []pair
	used, guarded := make([]bool, len(g.Values)), g.guarded()
	for _, op := range g.Ops {
		for _, v := range op.Operands {
			used[v] = true
		}
	}
	first := map[Value]int{}
	for _, kind := range []Kind{Input, Constant} {
		for i, v := range g.Values {
			op := Op{Kind: Input}
			if v.Op != None {
				op = g.Ops[v.Op]
			}
			if op.Kind != kind || v.Type == "" || op.Steers || op.Mark&Pinned != 0 || guarded[v.Op] || !used[i] {
				continue
			}
			key := Value{Type: v.Type, Region: v.Region}
			to, ok := first[key]
			switch {
			case ok && (kind == Constant || g.Regions[v.Region].Depth == 0):
				edits = append(edits, pair{i, to})
			case !ok && kind == Input:
				first[key] = i
			}
		}
	}
	return offerChanges(p, edits, func(c *Change, e pair) { c.Forward[e.from] = e.to })
}
