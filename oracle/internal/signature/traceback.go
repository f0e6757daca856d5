package signature

import (
	"regexp"
	"slices"
	"strings"
)

var (
	exceptionLine = regexp.MustCompile(`^\s*(?:[\w.<>]+\.)?([A-Za-z_]\w*)(?:: ?(.*))?$`)
	// Frameworks put these, and stacks of their own, before the message itself.
	wrapping = regexp.MustCompile(`^(?:in user code:|Graph execution error:|Exception encountered when calling .*|Detected at node .*|` +
		`Node: '.*|\d+ root error\(s\) found\.|<stack traces unavailable>|backend='\w+' raised:)?$`)
	// These classes only carry a status or another tool's output.
	carriers = []string{"JaxRuntimeError", "XlaRuntimeError"}
	couriers = regexp.MustCompile(`CalledProcessError|CompilerToolError|MLIRError|CppCompileError|PassManager::run failed`)
	// These introduce a traceback that is only logged.
	survived = regexp.MustCompile(`^Exception ignored|Jax plugin configuration error`)
)

// traceback finds the last exception, on standard error if there is one there.
func (l *log) traceback() (finding, bool) {
	for _, stream := range [][2]int{{0, l.stdoutFrom}, {l.stdoutFrom, len(l.lines)}} {
		for i := stream[1] - 1; i >= stream[0]; i-- {
			if !strings.HasSuffix(l.lines[i], "Traceback (most recent call last):") || i > 0 && survived.MatchString(l.lines[i-1]) {
				continue
			}
			indent := indentOf(l.lines[i])
			end := i + 1
			for end < stream[1] && (indentOf(l.lines[end]) > indent || logPrefix.MatchString(l.lines[end])) {
				end++
			}
			if end == stream[1] || l.rethrows(i, end) {
				continue
			}
			if m := exceptionLine.FindStringSubmatch(l.lines[end]); m != nil && m[1] != "ChildFailedError" { // torchrun's; the cause is above
				if couriers.MatchString(m[0]) {
					if found, ok := l.match(toolRules); ok {
						return found, true
					}
				}
				text := l.exception(m[1], m[2], l.lines[end+1:stream[1]])
				return finding{text: text, first: max(i, end-12), line: end, weak: text == m[1]}, true
			}
		}
	}
	return finding{}, false
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// rethrows reports whether a traceback is the script's own wrapping of the one before.
func (l *log) rethrows(start, end int) bool {
	if start == 0 || !strings.Contains(l.lines[start-1], "above exception") {
		return false
	}
	for i := end - 2; i > start; i-- {
		if m := pythonFrame.FindStringSubmatch(l.lines[i]); m != nil {
			return !isLibrary(m[1]) && strings.HasPrefix(strings.TrimSpace(l.lines[i+1]), "raise ")
		}
	}
	return false
}

// exception returns the class with the first line of the message that says anything.
func (l *log) exception(class, message string, rest []string) string {
	if message == "" && (len(rest) == 0 || class != "AssertionError") {
		return class
	}
	for inFrame := false; wrapping.MatchString(message) && len(rest) > 0; rest = rest[1:] {
		line := strings.TrimSpace(rest[0])
		switch {
		case pythonFrame.MatchString(line):
			inFrame = !strings.HasPrefix(rest[0], "  File") // only AutoGraph's frames echo their source
		case inFrame && indentOf(rest[0]) > 4:
		default:
			message = strings.TrimPrefix(strings.TrimPrefix(line, "(0) "), class+": ")
		}
	}
	if slices.Contains(carriers, class) {
		return message
	}
	return class + ": " + message
}

var pythonFrame = regexp.MustCompile(`File "([^"]+)", line (\d+),? in (\S+)`)

func isLibrary(file string) bool {
	return strings.Contains(file, "-packages/") || strings.Contains(file, "/lib/python") || strings.HasPrefix(file, "<")
}

// pythonStack returns the frames that faulthandler printed for the thread that
// got the signal, the innermost first.
func (l *log) pythonStack() (frames [][]string) {
	start := slices.IndexFunc(l.lines, func(line string) bool { return strings.HasPrefix(line, "Current thread 0x") })
	for i := start + 1; start >= 0 && i < len(l.lines); i++ {
		m := pythonFrame.FindStringSubmatch(l.lines[i])
		if m == nil {
			break
		}
		frames = append(frames, m)
	}
	return frames
}

const importing = "importing"

// pythonActivity tells a compiler that hangs from a program that does. It is no
// finer, because a loop is caught at a different place each time.
func (l *log) pythonActivity() string {
	frames := l.pythonStack()
	switch {
	case frames == nil:
		return ""
	case isLibrary(frames[0][1]) && strings.Contains(frames[0][3], "compile"):
		return "compiling"
	}
	for _, frame := range frames {
		if strings.HasPrefix(frame[1], "<frozen importlib") {
			return importing
		}
		if !isLibrary(frame[1]) {
			break
		}
	}
	return "running"
}
