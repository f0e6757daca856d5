package oracle

import (
	"fmt"
	"slices"
	"unicode"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/gpu"
)

// GPUs describes each visible GPU, and gives the driver's version if it is known.
func GPUs() (lines []string, driver string) {
	set := gpu.Find("")
	for _, d := range set.Devices {
		line := fmt.Sprintf("%s (%s %s)", d.Name, set.Platform, d.Token)
		if d.Index != "" && d.Index != d.Token {
			line = d.Index + ": " + line
		}
		lines = append(lines, line)
	}
	return lines, set.Driver()
}

// A Tool is a program or library that some kind of oracle uses.
type Tool struct {
	Name    string
	Version string // or where it is; empty if it was not found
	Advice  string // how to get it, and what for
}

// Tools returns the tools of all kinds of oracle, as found with an interpreter.
func Tools(python string) (found []Tool) {
	for _, row := range backend.Table {
		for _, tool := range row.Backend.Tools(backend.Spec{Python: python}) {
			if !slices.ContainsFunc(found, func(t Tool) bool { return t.Name == tool.Name }) {
				found = append(found, Tool{tool.Name, tool.Version, tool.Advice})
			}
		}
	}
	return found
}

// Version returns what a program says of its version, or "" if it is not there or says nothing.
func (s Spec) Version(program string) string { return s.internal().Version(program) }

// Versions names the tools that the failure was seen with. Only known tools are asked.
func (o *Oracle) Versions() (versions []string) {
	versions = reportedVersions(o.latest())
	for _, tool := range o.backend.Tools(o.base.Spec) {
		switch {
		case !tool.Reported || tool.Version == "":
		case unicode.IsDigit(rune(tool.Version[0])):
			versions = append(versions, tool.Name+" "+tool.Version)
		default:
			versions = append(versions, tool.Name+": "+tool.Version)
		}
	}
	return versions
}
