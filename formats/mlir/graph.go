package mlir

import (
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
)

// regionsOf lists regions in the order that the graph uses.
func regionsOf(f *ir.File, ops []*ir.Op) []*ir.Region {
	regions := []*ir.Region{f.Root}
	for _, op := range ops {
		regions = append(regions, op.Regions...)
	}
	return regions
}

// indexOf numbers items. Looking up anything else gives graph.None.
func indexOf[T comparable](items []T) func(T) int {
	index := make(map[T]int, len(items))
	for i, item := range items {
		index[item] = i + 1
	}
	return func(item T) int { return index[item] - 1 }
}

func buildGraph(f *ir.File) *graph.Graph {
	ops := f.Ops()
	values, regions := valuesOf(ops), regionsOf(f, ops)
	opIndex, valueIndex, regionIndex := indexOf(ops), indexOf(values), indexOf(regions)
	g := &graph.Graph{Ops: make([]graph.Op, len(ops)), Values: make([]graph.Value, len(values)), Regions: make([]graph.Region, len(regions))}
	e, steers := edit.New(f), steering(ops)
	for i, r := range regions[1:] {
		region := &g.Regions[i+1]
		region.Users, region.Depth = []int{opIndex(r.Owner)}, g.Regions[regionIndex(r.Owner.Block.Region)].Depth+1
		region.Closed = !edit.IsOpen(r)
		switch {
		case r.Owner.IsFunc:
			region.Depth, region.Inlinable = 0, edit.CanInline(r.Owner)
		case r.Owner.Kind == graph.Glue && r.Owner.IsModule():
			region.Depth = 0
		case edit.CanHoist(r):
			region.Inlinable, region.Promotable = true, e.FreeResults(r.Owner.Func())
		}
	}
	for i, op := range ops {
		node := graph.Op{
			Code: op.Name, Region: regionIndex(op.Block.Region), Follows: opIndex(follows(op)),
			Kind: op.Kind, Mark: op.Mark, Steers: steers[op],
		}
		g.Regions[node.Region].Ops = append(g.Regions[node.Region].Ops, i)
		for t := range op.Uses() {
			// A value that is out of scope must stay the operand, so no pass is shown it.
			if !t.Value.Stray {
				node.Operands = append(node.Operands, valueIndex(t.Value))
			}
		}
		for _, v := range op.Results {
			node.Results = append(node.Results, valueIndex(v))
		}
		for _, r := range op.Regions {
			node.Regions = append(node.Regions, regionIndex(r))
		}
		if callee := op.Callee(); callee != nil {
			body := regionIndex(callee.Regions[0])
			node.Regions, g.Regions[body].Users = append(node.Regions, body), append(g.Regions[body].Users, i)
		}
		g.Ops[i] = node
	}
	for i, v := range values {
		g.Values[i] = graph.Value{Type: v.Type, Op: opIndex(v.Def()), Region: regionIndex(v.Region), IsBuffer: strings.HasPrefix(v.Type, "memref<")}
		if v.Region == nil {
			g.Values[i].Region = g.Ops[g.Values[i].Op].Region
		}
		// The graph has no blocks, and so cannot tell where their values are visible.
		if home := regions[g.Values[i].Region]; v.Stray || v.Region != nil && len(home.Blocks) > 1 && !slices.Contains(home.Args(), v) {
			g.Values[i].Type = ""
		}
	}
	return g
}

// Identities implements graph.Twins.
func (p *program) Identities() []string {
	ops := p.parse().Ops()
	identities := make([]string, len(ops))
	for i, op := range ops {
		// An op of a later block need not dominate those after it in the text.
		if len(op.Results) != 1 || len(op.Regions) > 0 || op.Results[0].Stray || op.Block != op.Block.Region.Entry() {
			continue
		}
		for t := range ir.Flat(op.Tokens) {
			if (t.Value == nil || t.Value.Stray) && !ir.IsLocation(*t) {
				identities[i] += t.Text + " "
			}
		}
	}
	return identities
}
