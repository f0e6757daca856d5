package oracle

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"opreduce/internal/tools"
)

// toolDir returns the folder in which pip puts commands for an interpreter.
func toolDir(python string) string {
	if path, err := exec.LookPath(python); err == nil && filepath.IsAbs(path) {
		return filepath.Dir(path)
	}
	return ""
}

// findProgram looks where the user's shell would, then beside the interpreter.
func (s Spec) findProgram(name string) (string, error) {
	local := filepath.Join(s.Dir, name)
	switch {
	case filepath.IsAbs(name):
		return name, nil
	case strings.Contains(name, "/") || s.Kind == Test && tools.IsFile(local):
		return local, nil
	}
	search := os.Getenv("PATH")
	for _, setting := range s.Args[:tools.Position(s.Args)] {
		if own, ok := strings.CutPrefix(setting, "PATH="); ok {
			search = own
		}
	}
	for _, dir := range append(filepath.SplitList(search), toolDir(s.Python)) {
		if path, err := exec.LookPath(filepath.Join(s.absolute(dir), name)); err == nil && dir != "" {
			return path, nil
		}
	}
	advice := "install it, or give its path"
	switch {
	case strings.HasPrefix(name, "iree-"):
		advice = "install it with `pip install iree-base-compiler iree-base-runtime`"
	case name == string(RunHLOModule):
		advice = "build //xla/tools:run_hlo_module and put it on PATH, or use --oracle xla, which needs no build"
	}
	return "", missingTool(name+" was not found", advice)
}

// absolute resolves a path as the user's shell would.
func (s Spec) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, path)
}
