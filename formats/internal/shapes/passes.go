package shapes

import (
	"math/bits"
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
	// Shrink tries the sizes 1 and 2 for each class of tied axes.
	Shrink = reduce.Pass{Name: "shapes", List: shrink}
	// Shorten brings longer axes down to a power of two. The exact edge of a bug would take
	// twenty calls to find, and save no token.
	Shorten = reduce.Pass{Name: "long axes", Polishes: true, List: shorten}
	// Squeeze drops axes of size 1.
	Squeeze = reduce.Pass{Name: "unit dimensions", List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
		m, resize := p.(Program).Shapes()
		return m.offer(resize, func(size int) (int, bool) { return Dropped, size == 1 })
	})}
)

const (
	shortAxis = 8      // what Early makes of a long axis
	longAxis  = 256    // from here on an axis costs time
	fewOps    = 24     // up to here the cuts take too few runs for Early to pay
	manyOps   = 10_000 // past this, solving costs more than it saves
)

func early(p reduce.Program) *reduce.Edits {
	var all [][]wish
	var m *Model
	var resize func(Solution) reduce.Program
	if ops := p.Size().Ops; ops > fewOps && ops < manyOps {
		m, resize = p.(Program).Shapes()
		if wishes := m.wishes(func(size int) (int, bool) { return shortAxis, size >= longAxis }); wishes != nil {
			all = append(all, wishes)
		}
	}
	return graph.Offer(all, func([][]wish) reduce.Program { return resize(m.solve(all[0])) })
}

func shrink(p reduce.Program, level int) *reduce.Edits {
	if level > 1 {
		return nil
	}
	m, resize := p.(Program).Shapes()
	return m.offer(resize, func(size int) (int, bool) { return level + 1, size > level+1 })
}

// shorten tries the next power of two below each size. If that helps, it bisects the exponent:
// each level takes off half as much as the last, so it need not remember earlier verdicts.
func shorten(p reduce.Program, level int) *reduce.Edits {
	const levels = 5
	if level > levels {
		return nil
	}
	m, resize := p.(Program).Shapes()
	edits := m.offer(resize, func(size int) (int, bool) {
		if level == 0 {
			return 1 << max(bits.Len(uint(size-1))-1, 0), size > 4
		}
		to := size >> (1 << (levels - level))
		return to, to > 2 && size&(size-1) == 0
	})
	edits.Gate = level == 0
	return edits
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
