package regress

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/cmd/internal/report"
	"opreduce/internal/shell"
	"opreduce/job"
	"opreduce/oracle"
)

var (
	// lit takes these for directives anywhere in a line.
	directive      = regexp.MustCompile(`(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE):|END\.`)
	directiveLines = regexp.MustCompile(`(?m)^[ \t]*//.*(?:` + directive.String() + `).*\n?`)
	writesFile     = regexp.MustCompile(`(?:^| )(?:--?o[ =]|> )(?:[^/ -]|\./)`)
)

// lit returns the module under the RUN lines that fail while it shows the bug.
func (w writer) lit() (Test, error) {
	test := Test{Language: string(w.Format), Data: w.data()}
	if w.needsBaselineResults() {
		return test, job.UsageError("lit cannot hold results against the baseline's within tolerances; give --emit-test a path that ends in .py")
	}
	if ext := filepath.Ext(w.programName()); w.Oracle == oracle.Triton && ext != filepath.Ext(w.path) {
		return test, job.UsageError("Triton tells a kernel's stage by its file's name; give --emit-test a path that ends in " + ext + " or .py")
	}
	commands, err := w.commands()
	pattern := w.complaint()
	if w.Oracle == oracle.XLA {
		if commands, err = w.xlaCommands(&test); w.isNaN() {
			pattern = "" // XLA's interpreter is the reference
		}
	}
	if err != nil {
		return test, err
	}
	last := len(commands) - 1
	switch {
	case pattern != "":
		if commands[last] += " > output.log 2>&1"; !w.mustSucceed() {
			commands[last] += " || true" // the pattern alone is the bug
		}
		commands = append(commands, "not grep -E -e "+shell.Quote(extended(pattern))+" output.log")
	case w.succeedsWhileBuggy():
		commands[last] = "not " + commands[last]
	case w.Signature == oracle.SlowCompile && w.Oracle == oracle.IREE:
		commands[0] = w.limited(commands[0])
	case w.timeLimit() > 0:
		commands[last] = w.limited(commands[last])
	}
	if len(commands) > 1 || writesFile.MatchString(commands[0]) {
		commands = slices.Insert(commands, 0, "mkdir -p "+theScratch+" && cd "+theScratch)
		last++
	}
	commands = append(commands, slices.Repeat(commands[last:], w.runs()-1)...)
	replacer := strings.NewReplacer("%", "%%", w.programName(), "%s", oracle.DataDir(theProgram), "%S/"+shell.Quote(w.dataDir()),
		theFolder, "%S", theScratch, "%t", thePython, "python3")
	var text strings.Builder
	for _, command := range commands {
		if strings.Contains(command, "\n") {
			return test, job.UsageError("the command has several lines, which lit cannot run; give --emit-test a path that ends in .py")
		}
		text.WriteString("// RUN: " + replacer.Replace(command) + "\n")
	}
	text.WriteString("\n")
	for _, sentence := range w.header {
		text.WriteString("// " + directive.ReplaceAllStringFunc(report.Visible(sentence), strings.ToLower) + "\n")
	}
	test.Text = text.String() + "\n" + strings.TrimSpace(directiveLines.ReplaceAllString(w.program(), "")) + "\n"
	return test, nil
}

// limited ends a command at the time limit. A slow one's threads add up, as they did in the reduction.
func (w writer) limited(command string) string {
	seconds := math.Ceil(w.timeLimit())
	if w.isSlow() {
		command = fmt.Sprint("prlimit --cpu=", seconds, " ", command)
	}
	return fmt.Sprint("timeout ", seconds, " ", command)
}
