// Package shell writes and reads POSIX command lines.
package shell

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/shell"
)

var (
	plain = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
	flag  = regexp.MustCompile(`^-{0,2}\w[\w-]*=`)
)

// Quote returns word as a shell must see it. Unlike the library's quoting, it
// leaves --flag=value and NAME=value as people write it, and takes control characters.
func Quote(word string) string {
	if plain.MatchString(word) {
		return word
	}
	name := flag.FindString(word)
	return name + "'" + strings.ReplaceAll(word[len(name):], "'", `'\''`) + "'"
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

// Substitute replaces each placeholder in a script by word, quoted to suit the
// quotes that are open there.
func Substitute(script, placeholder, word string) string {
	var out strings.Builder
	open := ""
	for i := 0; i < len(script); i++ {
		switch c := script[i : i+1]; {
		case strings.HasPrefix(script[i:], placeholder):
			if quoted := Quote(word); quoted == word {
				out.WriteString(word)
			} else {
				out.WriteString(open + quoted + open)
			}
			i += len(placeholder) - 1
			continue
		case c == `\` && open != "'" && i+1 < len(script):
			out.WriteString(c)
			i++
		case c == open:
			open = ""
		case open == "" && (c == "'" || c == `"`):
			open = c
		}
		out.WriteByte(script[i])
	}
	return out.String()
}

// Path returns a file's path in a form that no tool takes for a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
