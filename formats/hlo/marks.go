package hlo

import (
	"regexp"
	"strconv"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/reduce"
)

var sourceLine = regexp.MustCompile(`source_file="([^"]*)" source_line=(\d+)`)

// labels returns the ways in which an error or the user can refer to each op.
func (r *reduction) labels(m *module, text string) []graph.Label {
	locate := r.shelf.Locator(text)
	labels := make([]graph.Label, len(m.ops))
	for i, in := range m.ops {
		label := graph.Label{Text: text[in.start:in.end], Name: in.name, Start: locate(in.start), End: locate(in.end)}
		for _, phase := range []string{"-start", "-update", "-done"} {
			if strings.HasSuffix(in.code, phase) {
				label.Alias = "async" + phase
			}
		}
		if in.code == "custom-call" {
			label.Alias = strings.ToLower(strings.Trim(in.get("custom_call_target"), `"`))
		}
		if at := sourceLine.FindStringSubmatch(in.get("metadata")); at != nil {
			line, _ := strconv.Atoi(at[2])
			label.Sources = []reduce.Place{{File: at[1], Line: line}}
		}
		labels[i] = label
	}
	return labels
}
