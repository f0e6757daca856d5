// Package shell writes and reads POSIX command lines.
package shell

import (
	"regexp"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"mvdan.cc/sh/v3/shell"
	"mvdan.cc/sh/v3/syntax"
)

var flagName = regexp.MustCompile(`^-{0,2}\w[\w-]*=`)

// Quote returns word as a shell must see it. Of --flag=value and NAME=value only the
// value is quoted: that is how people write them, and a quoted NAME= assigns nothing.
func Quote(word string) string {
	name := flagName.FindString(word)
	if name != "" && name == word {
		return word
	}
	return name + shellescape.Quote(word[len(name):])
}

// Join returns the command line that has the given words.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// Split returns the words of a command line, with variables expanded.
func Split(line string) ([]string, error) { return shell.Fields(line, nil) }

// plain holds what Join writes, and {}.
var plain = regexp.MustCompile(`^(?:[\w@%+=:,./ -]|\{\}|'[^']*'|"'")+$`)

// PlainWords returns the words of a script in which a shell would have nothing to do
// but take off the quotes, and otherwise nil.
func PlainWords(script string) []string {
	if !plain.MatchString(script) {
		return nil
	}
	words, _ := Split(script) // its quotes are closed
	return words
}

// Substitute replaces each placeholder in a script by word, quoted to suit the
// quotes that are open there. A backslash before a placeholder keeps it as it is.
func Substitute(script, placeholder, word string) string {
	tree, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		tree = &syntax.File{} // the script's own shell will report the error
	}
	var out strings.Builder
	offset := 0
	for i, between := range strings.Split(script, placeholder) {
		if i > 0 {
			backslashes := offset - len(strings.TrimRight(script[:offset], `\`))
			switch open, quoted := openQuote(tree, offset), Quote(word); {
			case backslashes%2 == 1 && open != "'":
				out.WriteString(placeholder)
			case quoted == word:
				out.WriteString(word)
			default:
				out.WriteString(open + quoted + open)
			}
			offset += len(placeholder)
		}
		out.WriteString(between)
		offset += len(between)
	}
	return out.String()
}

// openQuote returns the quote character that is open at an offset of a script, if any.
func openQuote(tree *syntax.File, offset int) (open string) {
	for node := range syntax.Preorder(tree) {
		if offset < int(node.Pos().Offset()) || offset >= int(node.End().Offset()) {
			continue
		}
		switch node.(type) {
		case *syntax.SglQuoted:
			open = "'"
		case *syntax.DblQuoted:
			open = `"`
		case *syntax.CmdSubst: // quoting starts afresh inside $(...)
			open = ""
		}
	}
	return open
}

// Path returns a file's path in a form that no tool takes for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
