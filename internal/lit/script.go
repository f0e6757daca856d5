package lit

import (
	"regexp"
	"slices"
	"strings"
)

var (
	directive  = regexp.MustCompile(`^\s*//+\s*(RUN|DEFINE|REDEFINE|END)[:.](.*)`)
	definition = regexp.MustCompile(`^\s*(%\{[\w:-]+\})\s*=\s*(.*)`)
)

// A runLine is the text after RUN:, with its continuation lines.
type runLine struct {
	number int
	text   string
}

// runLines returns the RUN lines of a test, with the test's own definitions filled in.
func runLines(test string) (lines []runLine) {
	var defined [][]string
	var open runLine
	number := 0
	for line := range strings.Lines(test) {
		if number++; !strings.HasPrefix(strings.TrimSpace(line), "//") {
			continue
		}
		m := directive.FindStringSubmatch(line)
		if m == nil {
			continue
		} else if m[1] == "END" {
			break
		}
		text, continues := strings.CutSuffix(strings.TrimSpace(m[2]), `\`)
		if open.text == "" {
			open.number = number
		}
		if open.text += text + " "; continues {
			continue
		}
		if m[1] == "RUN" {
			for _, d := range slices.Backward(defined) { // a definition may use earlier ones
				open.text = strings.ReplaceAll(open.text, d[1], strings.TrimSpace(d[2]))
			}
			lines = append(lines, open)
		} else if d := definition.FindStringSubmatch(open.text); d != nil {
			if i := slices.IndexFunc(defined, func(earlier []string) bool { return earlier[1] == d[1] }); i >= 0 {
				defined[i] = d
			} else {
				defined = append(defined, d)
			}
		}
		open = runLine{}
	}
	return lines
}

// A command is one program of a RUN line, with its redirections.
type command struct {
	words         []string
	stdin, stdout string
	// piped says that it reads what the command before it writes.
	piped bool
}

// lit has a shell of its own, which expands nothing and takes brackets for plain letters.
// Pass pipelines rely on that, so a parser of POSIX shell would refuse them.
var (
	token   = regexp.MustCompile(`\|\||&&|[|;]|\d?>&\d|[\d&]?>>?|<|(?:[^\s|&;<>'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|\S`)
	quoting = regexp.MustCompile(`\\.|'[^']*'|"(?:[^"\\]|\\.)*"`)
	escapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)
	toFile  = regexp.MustCompile(`^[\d&]?>>?$`)
	toOther = regexp.MustCompile(`^\d?>&\d$`)
)

func unquoted(word string) string {
	return quoting.ReplaceAllStringFunc(word, func(part string) string {
		switch part[0] {
		case '\\':
			return part[1:]
		case '"':
			return escapes.Replace(part[1 : len(part)-1])
		}
		return part[1 : len(part)-1]
	})
}

func (l runLine) commands() []command {
	all, before := []command{{}}, ""
	for _, t := range token.FindAllString(l.text, -1) {
		switch last := &all[len(all)-1]; {
		case t == "|" || t == ";" || t == "&&" || t == "||":
			all = append(all, command{piped: t == "|"})
		case t == "<" || toFile.MatchString(t) || toOther.MatchString(t):
		case before == "<":
			last.stdin = unquoted(t)
		case !toFile.MatchString(before):
			last.words = append(last.words, unquoted(t))
		case before[0] != '2':
			last.stdout = unquoted(t)
		}
		before = t
	}
	return slices.DeleteFunc(all, func(c command) bool { return c.words == nil })
}
