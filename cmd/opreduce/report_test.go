package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"opreduce/cmd/internal/report/reporttest"
	"opreduce/internal/testenv"
	"opreduce/internal/tools"
)

// pastedReports holds the path and text of each report that has been checked.
var pastedReports sync.Map

// pasteReports pastes each new report that a run of opreduce in dir has written, and
// returns an error unless it shows its failure. Every test's runs go through it.
func pasteReports(dir string, env, words []string, stdout string) (err error) {
	for i, word := range words { // a report leaves it to its reader to have the right Python active
		if filepath.IsAbs(word) && tools.IsPython(word) && (i == 0 || words[i-1] != "--baseline") {
			env = append(slices.Clone(env), "PATH="+filepath.Dir(word)+":"+lastSetting(env, "PATH"))
		}
	}
	if end := slices.Index(words, "--"); end >= 0 {
		words = words[:end]
	}
	valueOf := func(flag, otherwise string) string {
		if i := slices.Index(words, flag); i >= 0 && i+1 < len(words) {
			return words[i+1]
		}
		return otherwise
	}
	pattern := valueOf("--report", "")
	if slices.Contains(words, "triage") {
		pattern = filepath.Join(valueOf("-o", "triage"), "*", "report.md")
	}
	if pattern != "-" && !filepath.IsAbs(pattern) {
		pattern = filepath.Join(dir, pattern)
	}
	reports := map[string]string{"standard output": stdout}
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		reports[path] = string(text)
	}
	// A test, unlike a command, exits 0 when it sees the failure.
	failsWithZero := slices.Contains(words, "--test") && !slices.Contains(words, "--invert")
	for path, report := range reports {
		if _, seen := pastedReports.LoadOrStore(dir+path+report, true); !seen && strings.Contains(report, "\n## To reproduce\n") {
			err = errors.Join(err, reporttest.Check(report, dir, env, failsWithZero))
		}
	}
	return err
}

func lastSetting(env []string, name string) (value string) {
	for _, setting := range env {
		if rest, ok := strings.CutPrefix(setting, name+"="); ok {
			value = rest
		}
	}
	return value
}

func TestPastingSeesABrokenReport(t *testing.T) {
	s := newSandbox(t)
	s.reduce(with(s.withChain(8, ""), "--report", "report.md", "--", "./tool")...)
	if reporttest.Check(strings.ReplaceAll(s.read("report.md"), "tanh(", "abs("), s.dir, s.env, false) == nil {
		t.Error("a report whose repro passes was accepted")
	}
}

func TestReportsReplayInAnEmptyFolder(t *testing.T) {
	for name, failure := range map[string]string{
		"hlo-async-convert":         "The async-done expects",
		"hlo-sort-abort":            "Check failed: 1 == assigned_buffers.size()",
		"hlo-dot-wrong":             "Mismatch with the reference",
		"mlir-tosa-pad-verifier":    "incorrect number of indices",
		"iree-runtime-scatter-segv": "status 245",
		"py-jax-complex-iota-abort": "algebraic_simplifier.cc",
	} {
		t.Run(name, func(t *testing.T) {
			if !slices.Contains(quickCases, name) || strings.HasPrefix(name, "iree") {
				testenv.Slow(t)
			}
			s := newSandbox(t)
			c, words := s.withCase(name)
			s.write(words[0], testenv.Read(t, c.Best))
			s.reduce(with(args("--report", "report.md"), words...)...)
			report := s.read("report.md")
			if s.contains(report, "## Environment", "OS: "); strings.Contains(report, "opreduce-scratch") || strings.Contains(report, "opreduce check") {
				t.Errorf("not ready to post:\n%s", report)
			}
			output, status, err := reporttest.Paste(report, s.dir, s.env)
			s.must(err)
			s.contains(fmt.Sprint(output, "status ", status), failure)
		})
	}
}

func TestReportKeepsTextAsText(t *testing.T) {
	s := newSandbox(t)
	s.setenv("HOME=/home/someone")
	program := "``` <script> $(touch pwned) /home/someone/secret\nEOF\n"
	s.write("in.txt", program)
	o := s.reduce("in.txt", "--keep", ".", "--report", "report.md", "--", "sh", "-c", `grep -q script {} && ls -A >&2 && grep script {} >&2 && exit 1; :`)
	report := s.read("report.md")
	s.contains(report, "&lt;script&gt;", "````sh\n", program, "$(touch pwned) ~/secret\n````")
	s.contains(o.stderr, "warning: the report names /home/someone")
	if output, _, err := reporttest.Paste(report, s.dir, s.env); err != nil || output != "repro.txt\n"+strings.TrimSuffix(program, "EOF\n") {
		t.Errorf("pasting prints %q (%v)", output, err)
	}
}

func TestReportHidesTheHomeFolderInItsCommand(t *testing.T) {
	s := newSandbox(t)
	s.setenv("HOME=" + s.dir)
	o := s.reduce(with(s.withChain(8, `echo "in $0" >&2`), "--report", "report.md", "--", s.path("tool"))...)
	report := s.read("report.md")
	if s.contains(report, `"$HOME"/tool repro.hlo`); strings.Contains(report, s.dir) || strings.Contains(o.stderr, "warning") {
		t.Errorf("%s\n%s", o.stderr, report)
	}
}

func TestReportHoldsTheModulesThatAScriptImports(t *testing.T) {
	s := pythonSandbox(t, "import kit.launch\nunused = 1\nkit.launch.run()\n")
	s.write("kit/__init__.py", "")
	s.write("kit/launch.py", "import kernels\ndef __getattr__(name):\n    return getattr(kernels, name)\n") // this cannot be merged
	s.write("kernels.py", "def run():\n    raise ValueError(open('message.txt').read())\n")
	s.write("message.txt", "kernel is broken")
	s.write("private.py", "secret = 1\n")
	s.reduce("in.py", "--report", "report.md")
	report := s.read("report.md")
	if s.contains(report, "cat > kit/launch.py", "cat > kernels.py", "It needs `message.txt`"); strings.Contains(report, "secret") {
		t.Errorf("it holds a module that nothing imports:\n%s", report)
	}
}
