package hlo

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/graph"
)

type attribute struct {
	key, value string
	callees    []*computation // instead of value, if it names computations
	after      []*instruction // instead of value, for control-predecessors
}

type attributes []attribute

func (as attributes) find(key string) int {
	return slices.IndexFunc(as, func(a attribute) bool { return a.key == key })
}

func (as attributes) get(key string) string {
	if i := as.find(key); i >= 0 {
		return as[i].value
	}
	return ""
}

func (as attributes) ints(key string) []int { return parseInts(as.get(key)) }

// number returns an attribute that is one integer, or graph.None.
func (as attributes) number(key string) int {
	n, err := strconv.Atoi(strings.Trim(as.get(key), "{ }"))
	if err != nil {
		return graph.None
	}
	return n
}

// with returns the attributes with key set to value, or without key if value is empty.
func (as attributes) with(key, value string) attributes {
	switch i := as.find(key); {
	case i < 0 && value == "":
		return as
	case i < 0:
		return append(slices.Clip(as), attribute{key: key, value: value})
	case value == "":
		return slices.Concat(as[:i], as[i+1:])
	default:
		return slices.Concat(as[:i], attributes{{key: key, value: value}}, as[i+1:])
	}
}

var signedInteger = regexp.MustCompile(`-?\d+`)

func parseInts(text string) []int {
	var ints []int
	for _, digits := range signedInteger.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		ints = append(ints, n)
	}
	return ints
}

func isCalleeList(key string) bool {
	return key == "branch_computations" || key == "called_computations"
}
