package hlo

import "opreduce/formats/internal/graph"

// A refill is a large array of a loop's state that every turn overwrites with a constant, or
// with another array of that state. An edit that adds one makes any long loop slow, so a
// slow run would seem to persist after its cause has gone.

// cheapElements is the most that a turn can copy at no cost worth measuring.
const cheapElements = 1024

func (m *module) countRefills() (refills int) {
	for _, c := range m.link() {
		if !c.calledBy("while") || c.root.code != "tuple" {
			continue
		}
		seen := map[*instruction]bool{}
		for slot, v := range c.root.operands {
			isPassedOn := v.kind == graph.Input && v.index() == slot
			isCopied := seen[v] || v.kind == graph.Input || v.kind == graph.Constant
			if isCopied && !isPassedOn && elementCount(v.shape.dims) > cheapElements {
				refills++
			}
			seen[v] = true
		}
	}
	return refills
}
