package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"opreduce/cmd/internal/regress"
	"opreduce/cmd/internal/report"
	"opreduce/input"
	"opreduce/internal/files"
	"opreduce/job"
	"opreduce/oracle"
)

// A handover is the files that a maintainer gets besides the result.
type handover struct{ report, test string }

// newHandover refuses a bad path before the work, not after it. output is the result's path, if there is one.
func newHandover(c *cli.Context, in *input.Input, output string, stdoutTaken bool) (handover, error) {
	h := handover{report: c.String("report"), test: c.String("emit-test")}
	if err := checkPath("--report", h.report, in.Path, output, stdoutTaken); err != nil || h.test == "" {
		return h, err
	}
	data := oracle.DataDir(h.test)
	switch {
	case files.IsStream(h.test):
		return h, job.UsageError("a test's name says what kind it is, and its data goes beside it; give --emit-test the path of a file")
	case h.report != "" && files.Same(h.test, h.report):
		return h, job.UsageError("--emit-test and --report name one file; choose another path")
	case files.Same(h.test, in.Path) || files.Same(h.test, output):
	case in.Files != nil && files.Same(data, oracle.DataDir(in.Path)), output != "" && files.Same(data, oracle.DataDir(output)):
		return h, job.UsageError("--emit-test " + h.test + " would share a data folder with the input or the output; choose another name")
	}
	if err := checkPath("--emit-test", h.test, in.Path, output, stdoutTaken); err != nil {
		return h, err
	}
	return h, regress.CheckPath(h.test, in.Format, output != "" && !c.Bool("no-lower"))
}

func (h handover) isWanted() bool { return h != handover{} }

// write writes the report even if no test could be made.
func (h handover) write(ctx context.Context, r *job.Result, cfg job.Config) (err error) {
	var attached []report.Attachment
	if h.test != "" {
		var test regress.Test
		if test, err = regress.Of(ctx, r, h.test, cfg); err == nil {
			err = writeTest(h.test, test)
		}
		if err == nil {
			r.Test, attached = h.test, []report.Attachment{{Heading: "Regression test", Language: test.Language, Text: test.Text}}
		}
	}
	if h.report != "" {
		err = errors.Join(err, writeFile(h.report, report.Markdown(r, cfg.Progress.Say, attached...)))
	}
	return err
}

func writeTest(path string, test regress.Test) error {
	if len(test.Data) > 0 {
		if err := errors.Join(files.BackUp(oracle.DataDir(path)), os.Mkdir(oracle.DataDir(path), 0o777)); err != nil {
			return err
		}
	}
	for name, content := range test.Data {
		if err := writeFile(filepath.Join(filepath.Dir(path), name), string(content)); err != nil {
			return err
		}
	}
	return writeFile(path, test.Text)
}

func checkPath(flag, path, input, output string, stdoutTaken bool) error {
	info, err := os.Stat(path)
	switch {
	case files.IsStdout(path) && stdoutTaken:
		return job.UsageError("standard output is taken by the result or by --json; give " + flag + " a file")
	case path == "" || files.IsStream(path):
	case err == nil && info.IsDir():
		return job.UsageError(path + " is a folder; give " + flag + " the path of a file")
	case files.Same(path, input) || files.Same(path+".bak", input) || files.Same(path, output):
		return job.UsageError(flag + " " + path + " is the input or the output; choose another path")
	case !files.Writable(filepath.Dir(path)):
		return job.UsageError("cannot write " + flag + " " + path + "; check that its folder exists")
	}
	return nil
}

func writeFile(path, content string) error {
	if files.IsStream(path) {
		return files.Stream(path, strings.NewReader(content))
	}
	path = files.Resolve(path)
	if err := files.BackUp(path); err != nil {
		return err
	}
	return files.Replace(path, strings.NewReader(content))
}
