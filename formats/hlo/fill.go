package hlo

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/graph"
)

// fill makes a value of shape s in c, to stand in for one that was cut.
func (e *editor) fill(c *computation, s *shape, filler graph.Filler) (v *instruction) {
	switch {
	case s.isTuple():
		elements := make([]*instruction, len(s.parts))
		for i, part := range s.parts {
			elements[i] = e.fill(c, part, filler)
		}
		v = e.tuple(c, elements)
	case s.element == "token":
		v = e.add(c, s, "after-all")
	case !s.isArray() || slices.Min(append([]int{0}, s.dims...)) < 0:
		e.declined = true
		v = e.add(c, s, "constant")
	case s.bounded != nil:
		v = e.fillDynamic(c, s, filler)
	case filler == graph.AsInput:
		v = e.newInput(c, s)
	}
	if v == nil {
		v = e.splat(c, s, scalarLiteral(s.element, 0))
	}
	v.filler = true
	return v
}

func (e *editor) input(c *computation, s *shape) *instruction { return e.fill(c, s, graph.AsInput) }
func (e *editor) zeros(c *computation, s *shape) *instruction { return e.fill(c, s, graph.AsConstant) }

// fillDynamic starts from a static array, as neither an argument nor a constant
// would have a size at run time.
func (e *editor) fillDynamic(c *computation, s *shape, filler graph.Filler) *instruction {
	v := e.fill(c, &shape{element: s.element, dims: s.dims, layout: s.layout}, filler)
	bounded := make([]bool, len(s.dims))
	for i, size := range s.dims {
		if s.bounded[i] {
			bounded[i] = true
			sized := &shape{element: s.element, dims: s.dims, layout: s.layout, bounded: slices.Clone(bounded)}
			v = e.add(c, sized, "set-dimension-size", v, e.splat(c, integer, strconv.Itoa(size)))
			v.set("dimensions", "{"+strconv.Itoa(i)+"}")
			v.filler = true
		}
	}
	return v
}

// newInput passes a new argument of the entry down to c. It returns nil if a
// signature on the way is fixed.
func (e *editor) newInput(c *computation, s *shape) *instruction {
	owner := c.owner()
	if c.hasFreeParameters(e.entry) {
		if c != e.entry {
			owner.addOperand(e.input(owner.parent, s))
		}
		parameter := e.add(c, s, "parameter")
		parameter.literal = strconv.Itoa(len(c.parameters))
		c.parameters = append(c.parameters, parameter)
		return parameter
	}
	if owner == nil {
		return nil
	}
	var ch channel
	if owner.code == "while" {
		ch = stateOf(owner)
	} else {
		ch = operandOf(owner, slices.Index(owner.callees(), c))
	}
	if !e.canOpen(ch) {
		return nil
	}
	index := e.open(ch).extend(s, func(sink, index int) *instruction {
		if sink == 0 {
			return e.input(owner.parent, s)
		}
		return e.element(ch.sources[0], index) // the body passes it on
	})
	return e.element(c.parameters[0], index)
}

// fewElements is the most that a constant spells out rather than broadcast.
const fewElements = 4

// splat makes an array whose elements are all the same.
func (e *editor) splat(c *computation, s *shape, value string) *instruction {
	if n := elementCount(s.dims); n > fewElements || n == 0 {
		broadcast := e.add(c, s, "broadcast", e.splat(c, &shape{element: s.element}, value))
		broadcast.set("dimensions", "{}")
		return broadcast
	}
	constant := e.add(c, s, "constant")
	constant.literal = uniformLiteral(s.dims, value)
	return constant
}

// scalarLiteral spells 0 or 1.
func scalarLiteral(element string, n int) string {
	switch {
	case element == "pred":
		return strconv.FormatBool(n != 0)
	case strings.HasPrefix(element, "c"):
		return "(" + strconv.Itoa(n) + ", 0)"
	case element == "f8e8m0fnu": // which has no zero
		return "1"
	}
	return strconv.Itoa(n)
}
