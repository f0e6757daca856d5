// Package lit reads the RUN lines of a lit test, and finds the runs of compilers in them.
// It starts no process, and the commands that it gives need no shell.
package lit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
)

// A Step is one run of a tool on the test, or on what earlier tools made of the test.
type Step struct {
	// Line is the number of the RUN line in the file.
	Line int
	// Args is the command, with {} for the test.
	Args []string
	// Before holds the command lines that write the file which Args reads in place of the test.
	Before []string
	// MeantToFail says that the command stands under `not`.
	MeantToFail bool
	// Refusal says why the command must not be run unasked. It is empty if it may be.
	Refusal string
}

// Tool returns the name of the step's program.
func (s Step) Tool() string { return s.Args[tools.Position(s.Args)] }

const theTest = "{}"

// These tools only look at what a compiler wrote, or tidy up.
var bystander = regexp.MustCompile(`(?i)filecheck|^(diff|cmp|count|[ef]?grep|rm|mkdir|echo|true|test|ls|wc|head|tail|sort)$`)

// Steps returns the steps of a test that lies in folder, in their order.
func Steps(test, folder string) (steps []Step) {
	// sources says how to get the test itself, and each pipe or temporary file that is made of it.
	sources := map[string]source{"%s": {path: theTest}}
	for _, line := range runLines(test) {
		for _, c := range line.commands() {
			step := Step{Line: line.number}
			c, step.MeantToFail = c.withoutNot()
			c = c.withOutputAsRedirection()
			from, found := c.takeSource(sources)
			delete(sources, pipe)
			if !found || bystander.MatchString(c.tool()) {
				continue
			}
			if c.tool() != "cat" {
				step.Before = from.commands
				step.Args, step.Refusal = c.resolve(folder)
				step.Refusal = cmp.Or(from.refusal, step.Refusal)
				from = step.output(fmt.Sprintf("step%d.mlir", len(steps)+1))
				if step.Tool() == "iree-compile" {
					step.Args = append(step.Args, "-o", "/dev/null") // it would print a binary
				}
				steps = append(steps, step)
			}
			if !step.MeantToFail {
				sources[cmp.Or(c.stdout, pipe)] = from
			}
		}
	}
	return steps
}

// A source is a file that a tool can read, once some commands have run.
type source struct {
	path     string
	commands []string
	refusal  string
}

// pipe is the key of the last command's standard output among the sources.
const pipe = "|"

func (s Step) output(path string) source {
	words := make([]string, len(s.Args))
	for i, word := range s.Args {
		if words[i] = word; word != theTest { // the oracle quotes the path
			words[i] = shell.Quote(word)
		}
	}
	return source{path, append(slices.Clone(s.Before), strings.Join(words, " ")+" -o "+path), s.Refusal}
}

func (c command) tool() string { return c.words[tools.Position(c.words)] }

func (c command) withoutNot() (_ command, negated bool) {
	at := slices.Index(c.words, "not")
	if negated = at >= 0 && at == tools.Position(c.words) && at+1 < len(c.words); negated {
		end := at + 1
		if end+1 < len(c.words) && c.words[end] == "--crash" {
			end++
		}
		c.words = slices.Delete(c.words, at, end)
	}
	return c, negated
}

var outputFlag = regexp.MustCompile(`^--?o(?:=(.*))?$`)

// withOutputAsRedirection takes -o out of the command, so that the test does not say where a run writes.
func (c command) withOutputAsRedirection() command {
	for i := len(c.words) - 1; i > 0; i-- {
		m := outputFlag.FindStringSubmatch(c.words[i])
		if m == nil {
			continue
		}
		file, end := m[1], i+1
		if file == "" && end < len(c.words) {
			file, end = c.words[end], end+1
		}
		if c.words = slices.Delete(c.words, i, end); file != "-" {
			c.stdout = file
		}
	}
	if c.stdout == "%s" || c.stdout == pipe {
		c.stdout = "/dev/null"
	}
	return c
}

// takeSource finds the source that the command reads, and makes that one of its arguments.
func (c *command) takeSource(sources map[string]source) (from source, found bool) {
	for i, word := range c.words {
		c.words[i] = strings.ReplaceAll(word, theTest, "") // in a pipeline, `pass{}` means `pass`
	}
	at := tools.Position(c.words) + 1
	for i, word := range c.words[at:] {
		if from, found = sources[word]; found && word != pipe {
			if from.path == theTest {
				c.words[at+i] = theTest
				return from, true
			}
			// After a flag, it would pass for that flag's value.
			c.words = slices.Insert(slices.Delete(c.words, at+i, at+i+1), at, from.path)
			return from, true
		}
	}
	if c.piped {
		c.stdin = cmp.Or(c.stdin, pipe)
	}
	if from, found = sources[c.stdin]; found {
		rest := slices.DeleteFunc(c.words[at:], func(word string) bool { return word == "-" })
		c.words = slices.Concat(c.words[:at], []string{from.path}, rest)
	}
	return from, found
}
