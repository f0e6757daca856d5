package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/docker/go-units"
	"github.com/urfave/cli/v2"

	"opreduce/formats"
	"opreduce/input"
	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/job"
	"opreduce/oracle"
)

// settings are the parsed flags.
type settings struct {
	job    job.Config
	pool   oracle.PoolOptions
	format formats.Format
}

// A flagReader parses values, and keeps the first complaint.
type flagReader struct {
	*cli.Context
	err error
}

func (f *flagReader) refuse(when bool, format string, args ...any) {
	if when && f.err == nil {
		f.err = job.UsageError(fmt.Sprintf(format, args...))
	}
}

func (f *flagReader) expect(ok bool, name, want string) {
	f.refuse(!ok && f.IsSet(name), "--%s %s: want %s", name, shell.Quote(f.String(name)), want)
}

func (f *flagReader) oneOf(name string, choices ...string) string {
	f.expect(slices.Contains(choices, f.String(name)), name, "one of "+strings.Join(choices, ", "))
	return f.String(name)
}

func (f *flagReader) count(name string) int {
	n, err := strconv.Atoi(f.String(name))
	f.expect(err == nil && n > 0 && n <= 4096, name, "a number from 1 to 4096")
	return n
}

// parseDuration takes a bare number for seconds. It returns 0 for what is no time.
func parseDuration(text string) time.Duration {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, _ = time.ParseDuration(text + "s")
	}
	return d
}

func (f *flagReader) duration(name string) time.Duration {
	d := parseDuration(f.String(name))
	f.expect(d > 0, name, "a time such as 30s or 5m")
	return d
}

func (f *flagReader) size(name string) int64 {
	bytes, err := units.RAMInBytes(f.String(name)) // 1K is 1024
	f.expect(err == nil && bytes >= 0, name, "a size such as 512M or 8G")
	return max(bytes, 0)
}

func (f *flagReader) tolerance(name string) *float64 {
	x, err := strconv.ParseFloat(f.String(name), 64)
	if f.expect(err == nil && x >= 0, name, "a number such as 1e-3"); err != nil {
		return nil
	}
	return &x
}

func (f *flagReader) pattern(name string) *regexp.Regexp {
	if !f.IsSet(name) {
		return nil
	}
	pattern, err := regexp.Compile("(?m)" + f.String(name)) // ^ and $ as in grep
	f.expect(err == nil, name, fmt.Sprintf("a regular expression in Go's syntax (%v)", err))
	f.expect(err != nil || !pattern.MatchString(""), name, "a pattern that does not match everything")
	return pattern
}

func (f *flagReader) words(name string) []string {
	words, err := shell.Split(f.String(name))
	f.expect(err == nil && len(words) > 0, name, "one command with its arguments")
	return words
}

func (f *flagReader) python() string {
	if !f.IsSet("python") {
		return tools.DefaultPython()
	}
	path, err := exec.LookPath(f.String("python"))
	f.expect(err == nil, "python", "the path of a Python interpreter")
	path, _ = filepath.Abs(path) // fails only without a working folder, which is checked
	return path
}

// slowness reads a time or a factor.
func (f *flagReader) slowness(name string) (than time.Duration, by float64) {
	const want = "a time of 100ms or more, such as 30s, or a factor above 1, such as 10x"
	if factor, isFactor := strings.CutSuffix(f.String(name), "x"); isFactor {
		by, _ = strconv.ParseFloat(factor, 64)
		f.expect(by > 1 && by <= 1e6, name, want)
		return 0, by
	}
	than = parseDuration(f.String(name))
	f.expect(than >= 100*time.Millisecond && than <= 1000*time.Hour, name, want)
	return than, 0
}

// baseline reads an interpreter or a command.
func (f *flagReader) baseline(name string) []string {
	line := f.String(name)
	if f.expect(strings.TrimSpace(line) != "", name, "a Python interpreter, or a command in quotes"); strings.TrimSpace(line) == "" {
		return nil
	}
	words := []string{line}
	if !exists(line) {
		words = quotedCommand(line)
	}
	if len(words) == 1 {
		path, err := exec.LookPath(words[0])
		f.expect(err == nil, name, "the path of a Python interpreter, or a command in quotes")
		words[0], _ = filepath.Abs(path) // fails only without a working folder, which is checked
	}
	return words
}

func (inv *invocation) settings(c *cli.Context) (settings, error) {
	f := &flagReader{Context: c}
	inv.console.quiet, inv.console.verbose = c.Bool("quiet"), c.Bool("verbose")
	s := settings{format: formats.Format(f.oneOf("format", "hlo", "mlir", "python", "text"))}
	s.job = job.Config{
		Spec: inv.spec(f), Output: c.String("output"),
		Oracle: oracle.Options{Match: f.pattern("match"), OutagePatience: f.duration("retry-for")},
		Keep:   f.pattern("keep"), KeepCommand: c.Bool("keep-command"), TimeLimit: f.duration("time-limit"),
		NoLower: c.Bool("no-lower"), Fresh: c.Bool("fresh"), SaveOthers: c.String("save-others"), Progress: inv.console.progress(),
	}
	if c.IsSet("expect") {
		f.refuse(c.IsSet("match"), "--expect and --match both say what the bug is; give one")
		log, err := input.Read(c.String("expect"), formats.Text)
		if f.refuse(err != nil, "--expect: %v", err); err == nil {
			s.job.Oracle.Expect = log.Text
		}
	}
	s.pool = oracle.PoolOptions{Jobs: f.count("jobs"), Device: s.job.Spec.Device, Version: version(), Say: inv.console.Say}
	if c.IsSet("gpus") {
		s.pool.GPUs = strings.Split(c.String("gpus"), ",")
		f.refuse(s.pool.Device == "cpu", "--gpus has no use with --device cpu")
	}
	if c.IsSet("launcher") {
		f.refuse(c.IsSet("gpus"), "--gpus names GPUs of this machine; with --launcher, ask the launcher for them")
		self, _ := os.Executable() // else it is looked up on PATH
		s.pool.Launcher, s.pool.Worker = f.words("launcher"), []string{cmp.Or(c.String("worker"), self, "opreduce"), "worker"}
	}
	return s, f.err
}

func (inv *invocation) spec(f *flagReader) oracle.Spec {
	dir, err := os.Getwd()
	f.refuse(err != nil, "the working folder is gone; change to another")
	spec := oracle.Spec{
		Kind: oracle.Kind(f.oneOf("oracle", builtInOracles()...)), Args: f.StringSlice("oracle-arg"),
		Dir: dir, Python: f.python(), Require: f.StringSlice("require"), Invert: f.Bool("invert"), Target: f.String("target"),
		Device: cmp.Or(f.oneOf("device", "auto", "cpu", "cuda", "rocm", "vulkan"), "auto"), GPUsPerRun: f.count("gpus-per-run"),
		Compare: f.Bool("compare") || f.IsSet("rtol") || f.IsSet("atol"), Rtol: f.tolerance("rtol"), Atol: f.tolerance("atol"),
		Timeout: f.duration("timeout"), MemoryLimit: f.size("memory-limit"), DiskLimit: f.size("disk-limit"),
	}
	spec.NaN, spec.Baseline = f.Bool("nan"), f.baseline("baseline")
	spec.SlowerThan, spec.SlowerBy = f.slowness("slower-than")
	f.refuse(spec.NaN && spec.Compare, "--nan looks only at whether results are finite, so --compare, --rtol and --atol have no use; give one or the other")
	f.expect(spec.Target != "", "target", "a GPU such as h100, or a dump's gpu_target_config.pbtxt")
	own := inv.command != nil || f.IsSet("test")
	f.refuse(inv.command != nil && f.IsSet("test"), "give either --test or a command after --, not both")
	f.refuse(own && (spec.Kind != "" || spec.Args != nil), "--oracle and --oracle-arg are for the built-in oracles, not for your own command or test")
	f.refuse(spec.Invert && !f.IsSet("test"), "--invert applies to --test; a command after -- is expected to fail anyway")
	f.refuse(f.IsSet("test") && f.IsSet("expect"), "--test decides what is interesting, so --expect has no use; give the command after -- instead")
	switch test := f.String("test"); {
	case len(inv.command) == 1 && strings.ContainsAny(inv.command[0], " |") && !exists(inv.command[0]):
		spec.Kind, spec.Args = oracle.Command, quotedCommand(inv.command[0])
	case inv.command != nil:
		spec.Kind, spec.Args = oracle.Command, inv.command
	case exists(test):
		spec.Kind, spec.Args = oracle.Test, []string{test}
	case f.IsSet("test"):
		spec.Kind, spec.Args = oracle.Test, f.words("test")
	}
	return spec
}

func builtInOracles() (names []string) {
	for _, kind := range oracle.BuiltIn() {
		names = append(names, string(kind))
	}
	return names
}

// quotedCommand reads a command that was given as one word.
func quotedCommand(line string) []string {
	if words, err := shell.Split(line); err == nil && len(words) > 0 {
		return words
	}
	return []string{"sh", "-c", line}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
