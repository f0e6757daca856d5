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
		e := edit.New(p.parse())
		d := dims.Describe(e.File)
		if !d.Resize(solution, e) {
			return nil
		}
		next := p.finish(e)
		if d.IsGuess() {
			return p.unlessRejected(next)
		}
		return next
	}
}
