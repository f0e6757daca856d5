package signature

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/reduce"
)

// details are found at or after the error's line. The first group is the value.
var details = []struct {
	name, hint string
	pattern    *regexp.Regexp
}{
	{"line", ".c", regexp.MustCompile(`^(?:F\d{4} [\d:.]+ +\d+ |[\d-]+ [\d:.]+: F |.*RET_CHECK failure \(|UNREACHABLE executed at )\S+:(\d+)`)},
	{"node", "[[{{node ", regexp.MustCompile(`\[\[\{\{node (?:[^}]*/)?([A-Za-z]\w*?)(?:_\d+)?\}\}`)},
	{"custom call", "custom_call_target", regexp.MustCompile(`custom_call_target(?:: |=)"([^"]+)"`)},
}

const (
	excerptLines = 24
	excerptWidth = 400
	reach        = 400 // lines after the error that may still belong to it
)

func (l *log) describe(s *Signature, found finding) {
	after := l.lines[found.line:min(found.line+reach, len(l.lines))]
	message := []string{found.text}
	for _, d := range details {
		for i, line := range after {
			if !strings.Contains(line, d.hint) || i > 0 && !l.Python {
				continue
			}
			if m := d.pattern.FindStringSubmatch(line); m != nil {
				s.Details[d.name], message = m[1], append(message, m[1])
				break
			}
		}
	}
	for _, line := range after[:min(len(after), excerptLines)] {
		if nativeFrame.MatchString(line) {
			message = append(message, line)
		}
	}
	s.Message = strings.Join(message, "\n")

	end := min(found.first+excerptLines, len(l.lines))
	if found.first < l.stdoutFrom {
		end = min(end, l.stdoutFrom)
	}
	var excerpt []string
	for _, line := range l.lines[min(found.first, end):end] {
		if strings.HasPrefix(line, "Fatal Python error") && excerpt != nil {
			break // our own request for a stack
		}
		if len(line) > excerptWidth {
			line = strings.ToValidUTF8(line[:excerptWidth], "") + "..."
		}
		excerpt = append(excerpt, line)
	}
	s.Excerpt = strings.Join(excerpt, "\n")

	if l.Python {
		s.Places = l.scriptPlaces()
	} else {
		s.Places = l.diagnosticPlaces(after)
	}
}

var (
	severity = regexp.MustCompile(`\b(error|note): `)
	location = regexp.MustCompile(`(?:^|: |loc\(|was parsing )(?:"([^"]*)":|([^:"]+):)?(\d+):(\d+)\)?: `)
	// These notes repeat the error's place, or give its callers'.
	idleNote = regexp.MustCompile(`note: .*(?:see current operation|called from)`)
)

// diagnosticPlaces returns where the first diagnostic and its notes point.
func (l *log) diagnosticPlaces(lines []string) (places []reduce.Place) {
	errors := 0
	for _, line := range lines {
		kind := severity.FindStringSubmatch(line)
		if kind == nil || idleNote.MatchString(line) {
			continue
		}
		if kind[1] == "error" {
			errors++
		}
		if m := location.FindStringSubmatch(line); m != nil && errors == 1 {
			if place := l.place(m[1]+m[2], m[3], m[4]); !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

var suspectedLine = regexp.MustCompile(`^\s+(\S.*\.py):(\d+)(?::\d+)? \[`)

// scriptPlaces returns the script's lines in all stacks, the innermost first.
func (l *log) scriptPlaces() (places []reduce.Place) {
	var suspected, frames []reduce.Place
	for _, line := range l.lines {
		if !strings.Contains(line, l.File) {
			continue
		}
		if m := suspectedLine.FindStringSubmatch(line); m != nil {
			suspected = append(suspected, l.place(m[1], m[2], ""))
		} else if m := pythonFrame.FindStringSubmatch(line); m != nil {
			frames = append(frames, l.place(m[1], m[2], ""))
		}
	}
	if l.pythonStack() == nil {
		slices.Reverse(frames)
	}
	for _, place := range append(suspected, frames...) {
		if place.File == "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

func (l *log) place(file, line, column string) reduce.Place {
	p := reduce.Place{File: file}
	if path.Base(file) == l.File || file == "-" || file == "<stdin>" {
		p.File = ""
	}
	p.Line, _ = strconv.Atoi(line)
	p.Column, _ = strconv.Atoi(column) // 0 if there is none
	return p
}
