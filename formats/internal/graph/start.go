package graph

import "opreduce/reduce"

// StartAt offers to keep only an op and what it is computed from, within an ever greater
// reach. It is for a pass of strategy FirstOf, and an op whose result is the first to go wrong.
func StartAt(p Program, op int) *reduce.Edits {
	g := p.Graph()
	var changes []Change
	for _, reach := range []int{2, 6, len(g.Ops)} {
		kept := g.upstream(op, reach)
		cut := g.removable(func(i int, other *Op) bool {
			return other.Kind == Compute && other.Region == g.Ops[op].Region && !kept[i]
		})
		if cut != nil && (changes == nil || len(cut) < len(changes[len(changes)-1].Cut)) {
			changes = append(changes, Change{Cut: cut})
		}
	}
	return offerChanges(p, changes, func(c *Change, chosen Change) { *c = chosen })
}

// upstream returns an op and those that it is computed from, at most reach ops away.
func (g *Graph) upstream(op, reach int) map[int]bool {
	found := map[int]bool{op: true}
	for ring := []int{op}; len(ring) > 0 && reach > 0; reach-- {
		var next []int
		for _, user := range ring {
			for _, v := range g.Ops[user].Operands {
				if def := g.Values[v].Op; def != None && !found[def] {
					found[def], next = true, append(next, def)
				}
			}
		}
		ring = next
	}
	return found
}
