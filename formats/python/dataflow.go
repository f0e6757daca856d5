package python

import (
	"slices"
	"strconv"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/shapes"
	"opreduce/reduce"
)

// A dataflow is the helper's description of a script's tensor ops.
type dataflow struct {
	Ops    []graph.Op
	Values []struct {
		graph.Value
		Shape []int
	}
	Depths []int    // of the regions
	Passed [][2]int // the values of a parameter and of an argument for it
}

func (d *dataflow) graph() *graph.Graph {
	g := &graph.Graph{Ops: slices.Clone(d.Ops), Regions: make([]graph.Region, len(d.Depths))}
	for r, depth := range d.Depths {
		g.Regions[r].Depth = depth
	}
	for i, op := range g.Ops {
		g.Ops[i].Follows = graph.None
		g.Regions[op.Region].Ops = append(g.Regions[op.Region].Ops, i)
	}
	for _, v := range d.Values {
		g.Values = append(g.Values, v.Value)
	}
	return g
}

// Shapes implements shapes.Program.
func (p *program) Shapes() (*shapes.Model, func(shapes.Solution) reduce.Program) {
	flow, model := p.dataflow(), &shapes.Model{}
	tensors := make([]shapes.Tensor, len(flow.Values))
	for i, v := range flow.Values {
		tensors[i] = model.Tensor(v.Shape)
	}
	of := func(values []int) (found []shapes.Tensor) {
		for _, v := range values {
			found = append(found, tensors[v])
		}
		return found
	}
	for _, op := range flow.Ops {
		if op.Kind == graph.Compute {
			model.Guess(op.Code, of(op.Operands), of(op.Results))
		}
	}
	for _, pair := range flow.Passed {
		model.Align(tensors[pair[0]], tensors[pair[1]])
	}
	return model, func(solution shapes.Solution) reduce.Program {
		changed := map[string][]int{}
		for i, t := range tensors {
			if sizes := solution.Sizes(t); !slices.Equal(sizes, flow.Values[i].Shape) {
				changed[strconv.Itoa(i)] = sizes
			}
		}
		return p.edited("resize", request{"shapes": changed})
	}
}
