package regress

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"opreduce/internal/tools"
)

// The package in writer/ runs in the user's own interpreter, which always knows the user's syntax.
//
//go:embed writer/*.py
var writerFiles embed.FS

// A request describes a test for pytest.
type request struct {
	Name    string   `json:"name"`
	Header  []string `json:"header"`
	Program string   `json:"program"`
	File    string   `json:"file"` // the program's name while the test runs
	// Commands run the program in a shell. Without them it is a script, with these arguments and variables.
	Commands string   `json:"commands"`
	Args     []string `json:"args"`
	Env      []string `json:"env"`
	HasData  bool     `json:"has_data"`
	// InPlace says that it needs the files in the test's own folder.
	InPlace bool    `json:"in_place"`
	Timeout float64 `json:"timeout"`
	Runs    int     `json:"runs"`
	// Complaint is a pattern that the output must not match. Status is what the exit status
	// must be: "zero", "nonzero" or "any". A program that could not be started always fails the test.
	Complaint string `json:"complaint"`
	Status    string `json:"status"`

	// Check is what the results must be: "close" to the reference's, that and of the "same shape", "finite" where those
	// are, "all finite", or "quick". With "print", a script prints them as JSON. Asserts says that it has a check of its own.
	Check   string  `json:"check"`
	Asserts bool    `json:"asserts"`
	Rtol    string  `json:"rtol"`
	Atol    string  `json:"atol"`
	Seconds float64 `json:"seconds"`
	// PrintsTimes says that the commands time themselves, as "running takes 1.20 s".
	PrintsTimes bool `json:"prints_times"`
	// Expected is what the baseline has printed. Without it, a script's reference is an eager run.
	Expected string `json:"expected"`
}

// forms are the ways to write one test.
type forms struct {
	Script string `json:"script"` // with its check
	// Inline has the script as the function's body, and is empty if that cannot be.
	Inline    string `json:"inline"`
	InProcess string `json:"in_process"`
	Remark    string `json:"remark"`
}

func write(ctx context.Context, python string, r request) (f forms, err error) {
	dir, err := os.MkdirTemp("", "opreduce-writer-")
	if err != nil {
		return f, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, writerFiles); err != nil {
		return f, err
	}
	question, _ := json.Marshal(r) // plain values
	cmd := exec.CommandContext(ctx, python, "-E", "-S", "-B", "-m", "writer")
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(question)
	answer, err := tools.Output(cmd)
	if err != nil {
		return f, cmp.Or(context.Cause(ctx), fmt.Errorf("%s cannot write a test for pytest: %w", python, err))
	}
	return f, json.Unmarshal([]byte(answer), &f)
}
