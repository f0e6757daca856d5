// Package tools recognises the programs in a user's command, and finds Python.
package tools

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	assignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	optTool    = regexp.MustCompile(`-opt(-\d+)?$`)
	pythonName = regexp.MustCompile(`^python[\d.]*$`)
	// Every project built on MLIR has an -opt tool of its own. Many programs that are no compilers end in -translate.
	compiler = regexp.MustCompile(`^(?:[a-z][\w-]*-opt|(?:[\w-]*(?:mlir|hlo)|xla|iree|circt|triton)-translate|iree-compile|iree-run-mlir|run_hlo_module)(?:-\d+)?$`)
)

// Position returns the position of a command's program, after env and any NAME=VALUE settings.
func Position(command []string) int {
	for i := 0; i < len(command); i++ {
		switch arg := command[i]; {
		case command[0] == "env" && arg == "-u":
			i++
		case arg != "env" && !assignment.MatchString(arg) && (command[0] != "env" || !strings.HasPrefix(arg, "-")):
			return i
		}
	}
	return 0
}

// IsOpt reports whether a program is built like mlir-opt.
func IsOpt(program string) bool {
	name := filepath.Base(program)
	return optTool.MatchString(name) && name != "hlo-opt"
}

// IsPython reports whether a program is named as a Python interpreter is.
func IsPython(program string) bool { return pythonName.MatchString(filepath.Base(program)) }

// IsCompiler reports whether name is the bare name of a tool that reads MLIR or HLO.
func IsCompiler(name string) bool { return compiler.MatchString(name) }

// IsFile reports whether path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// MLIROpt returns the path of mlir-opt, or "".
func MLIROpt() string { return findVersioned("mlir-opt") }

// InstalledName returns the name under which a program is on PATH. Distributions add a version to some.
func InstalledName(program string) string {
	if _, err := exec.LookPath(program); err != nil {
		if path := findVersioned(program); path != "" {
			return filepath.Base(path)
		}
	}
	return program
}

func findVersioned(program string) string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		for _, pattern := range []string{program, program + "-[0-9]*"} {
			if found, _ := filepath.Glob(filepath.Join(dir, pattern)); found != nil {
				return found[0]
			}
		}
	}
	return ""
}
