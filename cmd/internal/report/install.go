package report

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/job"
)

var releasedVersion = regexp.MustCompile(`^(jax|jaxlib|tensorflow|torch|keras|flax|optax|equinox) (\d+(?:\.\d+)+)(?:\+\w+)?$`)

// installLine names the releases that the failure was seen with, or is empty if they are no releases.
func installLine(d job.Details) string {
	var pins []string
	for _, version := range d.Versions() {
		if m := releasedVersion.FindStringSubmatch(version); m != nil {
			if m[1] == "jaxlib" && !slices.ContainsFunc(pins, func(pin string) bool { return strings.HasPrefix(pin, "jax=") }) {
				pins = append(pins, "jax") // the commands import it too
			}
			pins = append(pins, m[1]+"=="+m[2])
		}
	}
	if pins == nil {
		return ""
	}
	return "It was seen with " + code("pip install "+shell.Join(pins...)) + ".\n"
}

// withPlainPython calls the interpreter by its name, since its folder is on no other machine.
func withPlainPython(commands, python string) string {
	if filepath.IsAbs(python) && tools.IsPython(python) {
		return strings.Replace(commands, shell.Quote(python)+" ", filepath.Base(python)+" ", 1)
	}
	return commands
}
