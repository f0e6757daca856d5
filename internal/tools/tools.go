// Package tools recognises the programs in a user's command, and finds Python.
package tools

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	assignment = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	optTool    = regexp.MustCompile(`-opt(-\d+)?$`)
)

// Position returns the position of a command's program, after any NAME=VALUE settings.
func Position(command []string) int {
	return max(slices.IndexFunc(command, func(arg string) bool { return arg != "env" && !assignment.MatchString(arg) }), 0)
}

// IsOpt reports whether a program is built like mlir-opt.
func IsOpt(program string) bool {
	name := filepath.Base(program)
	return optTool.MatchString(name) && name != "hlo-opt"
}

// IsFile reports whether path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
