package bisect

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"opreduce/internal/tools"
)

// oldestPython is the minor version that opreduce's helpers need.
const oldestPython = 9

// An interpreter is a Python 3 of this machine.
type interpreter struct {
	path  string
	minor int
}

func minorOf(version string) (minor int) {
	_, _ = fmt.Sscanf(version, "3.%d", &minor) // 0 for anything else
	return minor
}

func describePython(path string) (interpreter, bool) {
	minor := minorOf(tools.Packages(path)["python"])
	return interpreter{path, minor}, minor >= oldestPython
}

// pythons yields the user's interpreter, and then one of each other version. No one version
// of Python can install both the oldest releases and the newest.
func (in *installer) pythons(yield func(interpreter) bool) {
	if yield(in.own) {
		slices.Values(in.others())(yield)
	}
}

// otherPythons lists those that uv or pyenv knows, the nearest to the user's first.
func (in *installer) otherPythons(ctx context.Context) (found []interpreter) {
	add := func(path, version string) {
		minor := minorOf(version)
		if minor >= oldestPython && minor != in.own.minor && !hasMinor(found, minor) {
			found = append(found, interpreter{path, minor})
		}
	}
	var known []struct{ Path, Version, Implementation, Variant string }
	listing, _ := tools.Output(in.command(ctx, "python", "list", "--only-installed", "--output-format", "json"))
	_ = json.Unmarshal([]byte(listing), &known) // the user's own will have to do
	for _, p := range known {
		if p.Implementation == "cpython" && p.Variant == "default" {
			add(p.Path, p.Version)
		}
	}
	// uv sees only the version that pyenv has made active.
	home, _ := os.UserHomeDir()
	paths, _ := filepath.Glob(filepath.Join(cmp.Or(os.Getenv("PYENV_ROOT"), filepath.Join(home, ".pyenv")), "versions", "3.*[0-9]", "bin", "python3"))
	for _, path := range paths {
		add(path, filepath.Base(filepath.Dir(filepath.Dir(path))))
	}
	distance := func(p interpreter) int { return max(p.minor-in.own.minor, in.own.minor-p.minor) }
	slices.SortFunc(found, func(a, b interpreter) int { return cmp.Or(distance(a)-distance(b), b.minor-a.minor) })
	return found
}

func hasMinor(pythons []interpreter, minor int) bool {
	return slices.ContainsFunc(pythons, func(p interpreter) bool { return p.minor == minor })
}
