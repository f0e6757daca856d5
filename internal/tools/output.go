package tools

import (
	"errors"
	"os/exec"
	"strings"
)

// Output returns what a command prints. Its error is what the command said was wrong.
func Output(cmd *exec.Cmd) (string, error) {
	var complaint strings.Builder
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if text := strings.TrimSpace(complaint.String()); err != nil && text != "" {
		err = errors.New(text)
	}
	return string(out), err
}
