package formats

import (
	"sync"

	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

// startAtFirstNaN returns a pass that cuts the loaded module down to the first op whose result
// is not finite. To find that op, it runs a variant that returns every value.
func startAtFirstNaN(loaded graph.Program, recordable graph.Recordable, in reduce.Input) reduce.Pass {
	first := sync.OnceValue(func() int {
		if exposed, values := recordable.Expose(); values != nil {
			output, found := in.FirstNotFinite(reduce.Candidate{Text: exposed, Files: in.Files})
			if found && output < len(values) && values[output] != graph.None {
				return loaded.Graph().Values[values[output]].Op
			}
		}
		return graph.None
	})
	return reduce.Pass{Name: "first NaN", Strategy: reduce.FirstOf, List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
		if p != loaded || first() == graph.None {
			return nil
		}
		return graph.StartAt(loaded, first())
	})}
}
