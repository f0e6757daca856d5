package shapes

import (
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

// A Program can describe its tensors and resize them.
type Program interface {
	// Shapes returns the model, and a function that applies a solution or returns nil.
	Shapes() (*Model, func(Solution) reduce.Program)
}

// The passes over shapes.
var (
	// Early shrinks all long axes at once, which makes every later run cheaper.
	Early = reduce.Pass{Name: "large shapes", Strategy: reduce.FirstOf, List: reduce.OneLevel(early)}
	// Shrink tries the sizes 1, 2 and 4 for each class of tied axes, then bisects.
	Shrink = reduce.Pass{Name: "shapes", List: shrink}
	// Squeeze drops axes of size 1.
	Squeeze = reduce.Pass{Name: "unit dimensions", List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
		m, resize := p.(Program).Shapes()
		return m.offer(resize, func(size int) (int, bool) { return Dropped, size == 1 })
	})}
)

const (
	plainSize = 4      // an axis this short is not worth bisecting
	longAxis  = 256    // from here on an axis costs time
	fewOps    = 24     // up to here the cuts take too few runs for Early to pay
	manyOps   = 10_000 // past this, solving costs more than it saves
)

// CoarseLevels is how many levels of Shrink only try the plain sizes, and halve.
const CoarseLevels = 4

func early(p reduce.Program) *reduce.Edits {
	var all [][]wish
	var m *Model
	var resize func(Solution) reduce.Program
	if ops := p.Size().Ops; ops > fewOps && ops < manyOps {
		m, resize = p.(Program).Shapes()
		if wishes := m.wishes(func(size int) (int, bool) { return 2 * plainSize, size >= longAxis }); wishes != nil {
			all = append(all, wishes)
		}
	}
	return graph.Offer(all, func([][]wish) reduce.Program { return resize(m.solve(all[0])) })
}

// shrink bisects by subtracting one power of two at each level, from the largest down, so
// it need not remember earlier verdicts. The bisection is skipped if no size can be halved
// or lowered by one.
func shrink(p reduce.Program, level int) *reduce.Edits {
	const (
		halve, decrement, bisect = 3, 4, 5 // levels; those before them try the sizes 1, 2 and 4
		bits                     = 31
	)
	m, resize := p.(Program).Shapes()
	lower := func(by func(size int) int) *reduce.Edits {
		return m.offer(resize, func(size int) (int, bool) { return size - by(size), size-by(size) > plainSize })
	}
	switch {
	case level < halve:
		return m.offer(resize, func(size int) (int, bool) { return 1 << level, size > 1<<level })
	case slices.Max(append([]int{0}, m.sizes...)) <= plainSize || level > bisect+bits:
		return nil
	case level == halve:
		return lower(func(size int) int { return size / 2 })
	case level == decrement:
		edits := lower(func(int) int { return 1 })
		edits.Gate = true
		return edits
	}
	return lower(func(int) int { return 1 << (bisect + bits - level) })
}

func (m *Model) wishes(target func(size int) (int, bool)) []wish {
	var wishes []wish
	for axis, size := range m.sizes {
		if to, ok := target(size); ok && m.class(axis) == axis {
			wishes = append(wishes, wish{axis, to})
		}
	}
	return wishes
}

func (m *Model) offer(resize func(Solution) reduce.Program, target func(size int) (int, bool)) *reduce.Edits {
	return graph.Offer(m.wishes(target), func(chosen []wish) reduce.Program {
		if solution := m.solve(chosen); !slices.Equal(solution, m.sizes) {
			return resize(solution)
		}
		return nil
	})
}
