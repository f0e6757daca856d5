package mlir

import (
	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/dims"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/reduce"
)

// Shapes implements shapes.Program.
func (p *program) Shapes() (*shapes.Model, func(shapes.Solution) reduce.Program) {
	return dims.Describe(p.parse()).Model, func(solution shapes.Solution) reduce.Program {
		f := p.parse()
		if !dims.Describe(f).Resize(solution) {
			return nil
		}
		return p.finish(edit.New(f))
	}
}
