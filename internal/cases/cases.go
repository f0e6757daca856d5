// Package cases reads the real compiler failures in testdata/cases, for the tests
// and the benchmark.
package cases

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/shell"
)

// A Case is a large repro, the smallest known one, and a script that checks either.
type Case struct {
	Name, Dir, Input, Best string

	Format, Tool  string
	Kind, Command string
	InputOps      int `json:"input_ops"`
	BestOps       int `json:"best_ops"`

	// Args are the flags that the case needs, where its tool and kind do not imply them.
	Args []string
	// File is the input, if that is one file of a project. Commands are the ways to run that project.
	File     string
	Commands []string
	// Extension is that of its files, if its format does not imply it.
	Extension string
	// Compiler is "inductor" for a bug of that compiler, which has a minifier of its own.
	Compiler string
	// Python names the environment variable that holds the case's interpreter. It is
	// empty for the default one.
	Python string
}

// Load reads the case in a folder.
func Load(dir string) (c Case, err error) {
	if c.Dir, err = filepath.Abs(dir); err != nil {
		return c, err
	}
	data, err := os.ReadFile(filepath.Join(dir, "case.json"))
	if err == nil {
		err = json.Unmarshal(data, &c)
	}
	ext := cmp.Or(c.Extension, map[string]string{"hlo": ".hlo", "mlir": ".mlir", "python": ".py"}[c.Format])
	c.Name, c.Input, c.Best = filepath.Base(dir), filepath.Join(c.Dir, cmp.Or(c.File, "input"+ext)), filepath.Join(c.Dir, "best"+ext)
	return c, err
}

// All reads the cases in the folders of dir.
func All(dir string) (all []Case, err error) {
	files, _ := filepath.Glob(filepath.Join(dir, "*", "case.json"))
	for _, file := range files {
		c, err := Load(filepath.Dir(file))
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

// UserArgs returns what a user would type after `opreduce FILE`.
func (c Case) UserArgs() []string {
	switch {
	case c.Python != "":
		words := append(slices.Clone(c.Args), "--python", "$"+c.Python)
		for i, word := range words {
			words[i] = os.ExpandEnv(word) // a baseline is named by its variable too
		}
		return words
	case c.Args != nil:
		return slices.Clone(c.Args)
	case c.Command != "":
		words, _ := shell.Split(c.Command) // the tests would show a broken one
		for i, word := range words {
			if strings.HasPrefix(word, "../") {
				words[i] = filepath.Join(c.Dir, word)
			}
		}
		return append([]string{"--"}, words...)
	case c.Tool == "iree-run-module":
		return []string{"--oracle", "iree"}
	case c.Kind == "wrong-result" && c.Format != "python":
		return []string{"--compare"}
	}
	return nil
}

var token = regexp.MustCompile(`\w+|[^\w\s]`)

// Tokens counts the tokens of a program.
func Tokens(text string) int { return len(token.FindAllStringIndex(text, -1)) }
