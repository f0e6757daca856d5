package signature

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// LLVM's frames with and without the symbolizer, and absl's.
	nativeFrame = regexp.MustCompile(`^\s*(?:#\d+|\d+ +(\S+)|@) +0x([0-9a-f]+)(?: +(?:in )?(.*))?$`)
	handler     = regexp.MustCompile(`PrintStackTrace|[sS]ignalHandler|__restore_rt|_sigtramp|CrashRecovery`)
	runtimeLib  = regexp.MustCompile(`libc\.so|libc-|libpthread|libstdc\+\+|libsystem_|^(?:raise|gsignal|abort|pthread_kill|__)`)
	// How a pass is reached depends on how it is nested, not on the bug.
	plumbing = regexp.MustCompile(`^(?:std|llvm::function_ref|llvm::unique_function|llvm::detail|absl)\b|walk|callback_fn|^\(?unknown`)
	driver   = regexp.MustCompile(`OpToOpPassAdaptor|PassManager::run|PatternApplicator|MlirOptMain|^main$|^Py|^_Py`)
)

const namedFrames = 2

func (l *log) stackStart() int { return slices.IndexFunc(l.lines, nativeFrame.MatchString) }

// crash describes a death by signal, by its top frames if there is a stack.
func (l *log) crash(s *Signature) finding {
	s.Text, s.Weak = l.Signal, true
	if frames := l.pythonStack(); frames != nil && isLibrary(frames[0][1]) {
		s.Details["python frame"] = path.Base(frames[0][1]) + ":" + frames[0][3]
	}
	names, address, top := l.topFrames()
	if top < 0 {
		return finding{first: max(l.stdoutFrom-12, 0), line: len(l.lines)}
	}
	if s.Details["address"] = address; names != nil {
		s.Text, s.Weak = "crash in "+strings.Join(names[:min(len(names), namedFrames)], " from "), false
	}
	return finding{first: top, line: top}
}

// topFrames returns the first named frames below the signal handler, the address of
// an unnamed one above those, and the line at which they start, or -1.
func (l *log) topFrames() (names []string, address string, top int) {
	start := l.stackStart()
	if start < 0 {
		return nil, "", -1
	}
	top = start
	for i := start; i < len(l.lines) && i < start+8; i++ {
		if handler.MatchString(l.lines[i]) {
			top = i + 1
		}
	}
	// The handler's own last frame often has no name; the one in libc comes after it.
	if top > start && top+1 < len(l.lines) && runtimeLib.MatchString(l.lines[top+1]) {
		top++
	}
	own := 0
	for _, line := range l.lines[top:] {
		m := nativeFrame.FindStringSubmatch(line)
		if m == nil || own == namedFrames {
			break
		}
		name := functionName(m[3])
		if driver.MatchString(name) {
			break
		}
		switch {
		case runtimeLib.MatchString(m[1]) || runtimeLib.MatchString(m[3]) || plumbing.MatchString(name):
		case name != "":
			if names = append(names, name); !strings.HasPrefix(name, "llvm::") {
				own++
			}
		case names == nil && address == "":
			// Address randomisation moves whole pages, so the last three digits stay.
			address = m[2][max(len(m[2])-3, 0):]
		}
	}
	return names, address, top
}

var innermostBrackets = regexp.MustCompile(`<[^<>]*>`)

// functionName strips the return type, the parameters and the template arguments,
// which the symbolizer and the C library spell differently.
func functionName(frame string) string {
	frame = strings.ReplaceAll(frame, "(anonymous namespace)::", "")
	for shorter := ""; shorter != frame; {
		shorter, frame = frame, innermostBrackets.ReplaceAllString(frame, "")
	}
	frame, _, _ = strings.Cut(frame, " + ")
	frame, _, _ = strings.Cut(frame, "(")
	words := slices.DeleteFunc(strings.Fields(frame), func(word string) bool { return strings.Contains(word, "/") })
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}
