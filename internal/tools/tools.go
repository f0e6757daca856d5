// Package tools recognises the programs in a user's command, and finds Python.
package tools

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	assignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	optTool    = regexp.MustCompile(`-opt(-\d+)?$`)
	pythonName = regexp.MustCompile(`^python[\d.]*$`)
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

// IsFile reports whether path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// MLIROpt returns the path of mlir-opt, or "". It also finds the versioned names that distributions use.
func MLIROpt() string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if found, _ := filepath.Glob(filepath.Join(dir, "mlir-opt*")); found != nil {
			return found[0]
		}
	}
	return ""
}
