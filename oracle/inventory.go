package oracle

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"opreduce/internal/printable"
	"opreduce/oracle/internal/gpu"
)

// The packages are only looked up, since importing them takes seconds.
const listPackages = `import importlib.metadata as m, importlib.util as u, json, platform
found = {"python": platform.python_version()}
for module, names in (("jax", ["jax"]), ("jaxlib", ["jaxlib"]), ("torch", ["torch"]),
        ("tensorflow", ["tensorflow", "tensorflow-cpu", "tf-nightly"]), ("iree", ["iree-base-compiler"])):
    if u.find_spec(module):
        found[module] = "(unknown version)"
        for name in names:
            try:
                found[module] = m.version(name)
            except m.PackageNotFoundError:
                pass
print(json.dumps(found))`

var packagesOf sync.Map

// Packages returns the versions of an interpreter and of its frameworks, by module
// name. It is empty if the interpreter does not run.
func Packages(python string) map[string]string {
	list, _ := packagesOf.LoadOrStore(python, sync.OnceValue(func() (found map[string]string) {
		cmd := exec.Command(python, "-c", listPackages)
		cmd.Dir = "/" // the user's files must not pass for packages
		if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &found) != nil {
			return nil
		}
		return found
	}))
	return list.(func() map[string]string)()
}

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
	packages := Packages(s.Python)
	switch {
	case packages == nil:
		return &SetupError{"cannot run Python (" + s.Python + ")", "install Python 3.9 or later, or pass --python PATH"}
	case s.Kind == XLA && (packages["jax"] == "" || packages["jaxlib"] == ""):
		return &SetupError{"jaxlib is not installed for " + s.Python,
			"run `pip install jax`, or pass --python with an interpreter that has it, or give your own command after --"}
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
		versions = append(versions, "Python "+Packages(spec.Python)["python"])
	case spec.Kind == IREE:
		program = "iree-compile"
	case IsOptTool(tool) || tool == "iree-compile":
		program = spec.Args[Tool(spec.Args)]
	}
	if program != "" {
		versions = append(versions, filepath.Base(program)+": "+spec.Version(program))
	}
	return versions
}
