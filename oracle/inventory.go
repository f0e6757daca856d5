package oracle

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"opreduce/internal/printable"
	"opreduce/internal/tools"
	"opreduce/oracle/internal/gpu"
)

// Has returns nil if a built-in oracle has its tools, or else what to install. What
// workers have shows in the first run.
func (p *Pool) Has(s Spec) error {
	if p.workers != nil {
		return nil
	}
	if s.Kind == RunHLOModule {
		_, err := s.findProgram(string(RunHLOModule))
		return err
	}
	packages := tools.Packages(s.Python)
	switch {
	case packages == nil:
		return missingTool("cannot run Python ("+s.Python+")", "install Python 3.9 or later, or pass --python PATH")
	case s.Kind == XLA && (packages["jax"] == "" || packages["jaxlib"] == ""):
		return missingTool("jaxlib is not installed for "+s.Python,
			"run `pip install jax`, or pass --python with an interpreter that has it, or give your own command after --")
	case s.Kind == IREE:
		_, err := s.findProgram("iree-compile")
		return err
	}
	return nil
}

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

var versionLine = regexp.MustCompile(`(?im)^.*\bversion\b.*\d.*$`)

// Version returns what a program says of its version, or "" if it is not there or says nothing.
func (s Spec) Version(program string) string {
	path, err := s.findProgram(program)
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	out, _ := exec.CommandContext(ctx, path, "--version").Output()
	return printable.Text(strings.TrimSpace(string(versionLine.Find(out))))
}

// Versions names the tools that the failure was seen with. Only known tools are asked.
func (o *Oracle) Versions() []string {
	spec := o.base.Spec
	versions := slices.Compact(slices.Sorted(slices.Values(cmp.Or(o.last, o.first).Notes["version"])))
	program := ""
	switch tool := spec.tool(); {
	case spec.Kind == XLA || spec.Kind == Python:
		versions = append(versions, "Python "+tools.Packages(spec.Python)["python"])
	case spec.Kind == IREE:
		program = "iree-compile"
	case tools.IsOpt(tool) || tool == "iree-compile":
		program = spec.Args[tools.Position(spec.Args)]
	}
	if program != "" {
		versions = append(versions, filepath.Base(program)+": "+spec.Version(program))
	}
	return versions
}
