package hlo

// shareComputations makes ops that have equal reducers or comparators use one.
// Canonical names make equal computations print alike.
func shareComputations(p view) []edit {
	var edits []edit
	first := map[string]*computation{}
	for _, c := range p.module.computations {
		if c.callers == nil || c.calledBy("call", "fusion", "conditional", "while", "async-start") {
			continue
		}
		var body printer
		body.body(c)
		twin, ok := first[body.String()]
		if !ok {
			first[body.String()] = c
			continue
		}
		edits = append(edits, func(e *editor) {
			for _, caller := range e.computations[c.id].callers {
				for _, a := range caller.attributes {
					for i, callee := range a.callees {
						if callee.id == c.id {
							a.callees[i], caller.raw = e.computations[twin.id], ""
						}
					}
				}
			}
		})
	}
	return edits
}
