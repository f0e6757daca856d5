package hlo

import "opreduce/reduce"

// Origins implements graph.Traced.
func (p *program) Origins() []int {
	parameters := p.parse().entry.parameters
	origins := make([]int, len(parameters))
	for i, parameter := range parameters {
		origins[i] = parameter.origin
	}
	return origins
}

// Expose implements graph.Traced.
func (p *program) Expose() (reduce.Text, []int) {
	e := newEditor(p.input)
	var arrays []*instruction
	var values []int
	for _, in := range e.entry.instructions {
		if in.shape.isArray() {
			arrays, values = append(arrays, in), append(values, in.id)
		}
	}
	e.entry.root = e.tuple(e.entry, arrays)
	// A donated argument would be overwritten before it is returned.
	e.header = e.header.with("input_output_alias", "").with("buffer_donor", "")
	e.tidiness = asWritten
	e.arrange()
	return p.shelf.Expand(e.String()), values
}
