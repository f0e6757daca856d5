package formats

import (
	"fmt"
	"maps"
	"slices"

	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

// withData gives each argument of a module the values that it, or the op that it
// replaces, had in the original. A wrong result may need them.
type withData struct {
	program reduce.Program
	values  map[int][]byte // .npy files, by origin
}

func dataFile(number int) string { return fmt.Sprintf("%d.npy", number) }

func keepData(p reduce.Program, recordable graph.Recordable, passes []reduce.Pass, in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	values := map[int][]byte{}
	remember := func(origins []int, files map[string][]byte) {
		for i, origin := range origins {
			if data, ok := files[dataFile(i)]; ok && origin != graph.None {
				values[origin] = data
			}
		}
	}
	remember(recordable.Origins(), in.Files)
	if in.Clues.WrongResult && in.Probe != nil {
		if exposed, origins := recordable.Expose(); origins != nil {
			files, err := in.Probe(reduce.Candidate{Text: exposed, Files: in.Files})
			if err != nil {
				return nil, nil, err
			}
			remember(origins, files)
		}
	}
	if loaded, ok := p.(graph.Program); ok && in.FirstNotFinite != nil {
		passes = slices.Insert(slices.Clone(passes), 0, startAtFirstNaN(loaded, recordable, in))
	}
	wrapped := make([]reduce.Pass, len(passes))
	for i, pass := range passes {
		wrapped[i] = carryingData(pass)
	}
	return withData{p, values}, append(wrapped, dropData), nil
}

func (p withData) origins() []int { return p.program.(graph.Recordable).Origins() }

func (p withData) Candidate() reduce.Candidate {
	c := p.program.Candidate()
	c.Files = map[string][]byte{}
	for i, origin := range p.origins() {
		if data, ok := p.values[origin]; ok {
			c.Files[dataFile(i)] = data
		}
	}
	return c
}

func (p withData) Size() reduce.Size {
	size := p.program.Size()
	size.Rank = append(slices.Clip(size.Rank), len(p.values))
	return size
}

func carryingData(pass reduce.Pass) reduce.Pass {
	list := pass.List
	pass.List = func(p reduce.Program, level int) *reduce.Edits {
		base := p.(withData)
		edits := list(base.program, level)
		if edits == nil {
			return nil
		}
		carrying := *edits
		carrying.Apply = func(chosen []int) reduce.Program {
			if next := edits.Apply(chosen); next != nil {
				return withData{next, base.values}
			}
			return nil
		}
		return &carrying
	}
	return pass
}

// dropData gives arguments the oracle's seeded values, so that the result needs no files.
var dropData = reduce.Pass{Name: "input data", Polishes: true, List: reduce.OneLevel(func(p reduce.Program) *reduce.Edits {
	base := p.(withData)
	kept := slices.DeleteFunc(slices.Clone(base.origins()), func(origin int) bool { return base.values[origin] == nil })
	return graph.Offer(kept, func(chosen []int) reduce.Program {
		values := maps.Clone(base.values)
		for _, origin := range chosen {
			delete(values, origin)
		}
		return withData{base.program, values}
	})
})}
