// Package reporttest pastes a report into an empty folder, as its reader would.
package reporttest

import (
	"context"
	"errors"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	neededFile  = regexp.MustCompile("(?m)^- It needs `(.*)`, which is not included here.$")
	notFinite   = regexp.MustCompile(`(?i)\b(?:nan|inf)\b`)
	printedTime = regexp.MustCompile(`(?m)^real\s`)
	titleWord   = regexp.MustCompile(`[A-Za-z]?[a-z]{3,}`)
)

// Check pastes a report. It wants a failing status, and most words of the report's title
// in the output. With failsWithZero, as for a --test, it wants the status 0. A script's IR repro must fail too.
func Check(report, dir string, env []string, failsWithZero bool) error {
	output, status, err := Paste(report, dir, env)
	title, _, _ := strings.Cut(html.UnescapeString(strings.ReplaceAll(report, `\`, "")), "\n")
	title, _, _ = strings.Cut(title, " with ") // the kinds of ops may follow
	words := titleWord.FindAllString(title, -1)
	missing := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(output, word) })
	shows := status != 0 && (len(missing)*2 <= len(words) || strings.HasPrefix(title, "# SIG") || strings.HasPrefix(title, "# wrong result"))
	switch {
	case failsWithZero:
		shows = status == 0
	case strings.HasPrefix(title, "# NaN"):
		shows = notFinite.MatchString(output)
	case strings.HasPrefix(title, "# slow"):
		shows = status == 0 && printedTime.MatchString(output)
	case strings.HasPrefix(title, "# wrong result") && strings.Contains(report, "The results that count as right"):
		shows = output != "" // the reader compares it
	}
	if _, ir, found := strings.Cut(report, "\n## Without the framework\n"); found && err == nil && shows {
		heading, _, _ := strings.Cut(report, "\n")
		return Check(heading+"\n"+ir, dir, env, false)
	}
	if err == nil && (!shows || status == 126 || status == 127) {
		return fmt.Errorf("this report does not show its failure:\n%s\nPasted, it exits with %d and prints:\n%s", report, status, output)
	}
	return err
}

// Paste runs a report's commands in a folder that holds only the files of dir that it says it needs.
func Paste(report, dir string, env []string) (output string, status int, err error) {
	root, err := os.MkdirTemp("", "pasted")
	if err != nil {
		return "", 0, err
	}
	defer os.RemoveAll(root)
	empty := filepath.Join(root, "empty")
	err = os.Mkdir(empty, 0o777)
	for _, m := range neededFile.FindAllStringSubmatch(report, -1) {
		target := filepath.Join(empty, m[1])
		err = errors.Join(err, os.MkdirAll(filepath.Dir(target), 0o777), os.Symlink(filepath.Join(dir, m[1]), target))
	}
	if err != nil {
		return "", 0, err
	}
	_, block, _ := strings.Cut(report, "Paste this into a shell:\n\n")
	fence, block, _ := strings.Cut(block, "sh\n")
	commands, _, _ := strings.Cut(block, "\n"+fence+"\n")
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute) // only against a hanging test
	defer cancel()
	program := "sh"
	if strings.Contains(commands, "time (") { // dash has no such keyword
		program = "bash"
	}
	sh := exec.CommandContext(ctx, program, "-c", commands)
	sh.Dir, sh.Env = empty, append(slices.Clone(env), "LOGS="+root, "TMPDIR="+root)
	out, err := sh.CombinedOutput()
	if sh.ProcessState == nil {
		return "", 0, err
	}
	return string(out), sh.ProcessState.ExitCode(), nil
}
