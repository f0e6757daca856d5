package oracle

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
)

// placeholder stands for the candidate in a command.
const placeholder = "{}"

var (
	shells     = regexp.MustCompile(`^(ba|da|z|k|)sh$`)
	scriptFlag = regexp.MustCompile(`^-[a-z]*c$`)
	pythons    = regexp.MustCompile(`^python[\d.]*$`)
	scriptWord = regexp.MustCompile(`[^\s"'=;()<>|&]+`)
)

// isInput reports whether a word of the user's command resolves to the input.
func (s Spec) isInput(word string) bool {
	if word == "" || len(word) > 4096 {
		return false
	}
	if word = s.absolute(word); word == s.File {
		return true
	}
	named, err := os.Stat(word)
	input, _ := os.Stat(s.File)
	return err == nil && input != nil && os.SameFile(named, input)
}

// withPlaceholders returns the spec with {} wherever its commands name the input. It
// is appended if none does.
func (s Spec) withPlaceholders() Spec {
	inScript := func(script string) string {
		return scriptWord.ReplaceAllStringFunc(script, func(word string) string {
			if s.isInput(word) {
				return placeholder
			}
			return word
		})
	}
	s.Args, s.Require = slices.Clone(s.Args), slices.Clone(s.Require)
	for i, script := range s.Require {
		s.Require[i] = inScript(script)
	}
	if s.Kind != Command {
		return s
	}
	for i, arg := range s.Args {
		flag, value, _ := strings.Cut(arg, "=")
		switch {
		case isShellScript(s.Args, i):
			s.Args[i] = inScript(arg)
		case s.isInput(arg):
			s.Args[i] = placeholder
		case s.isInput(value):
			s.Args[i] = flag + "=" + placeholder
		}
	}
	base := filepath.Base(s.File)
	names := func(text string) bool { return strings.Contains(text, placeholder) }
	// A name with spaces or quotes is no word, but the candidate lies under it all the same.
	spelledOut := func(text string) bool { return scriptWord.FindString(base) != base && strings.Contains(text, base) }
	if all := slices.Concat(s.Args, s.Require); !slices.ContainsFunc(all, names) && !slices.ContainsFunc(all, spelledOut) {
		s.Args = append(s.Args, placeholder)
	}
	return s
}

func isShellScript(args []string, i int) bool {
	return i >= 2 && scriptFlag.MatchString(args[i-1]) &&
		slices.ContainsFunc(args[:i], func(arg string) bool { return shells.MatchString(filepath.Base(arg)) })
}

func (s Spec) bindScript(script, path string) string {
	return shell.Substitute(script, placeholder, path)
}

// bind puts path in place of the placeholders.
func (s Spec) bind(args []string, path string) []string {
	bound := make([]string, len(args))
	for i, arg := range args {
		if isShellScript(args, i) {
			bound[i] = s.bindScript(arg, path)
		} else {
			bound[i] = strings.ReplaceAll(arg, placeholder, path)
		}
	}
	return bound
}

// userCommand prepares the user's command or test.
func (r *run) userCommand() (invocation, error) {
	args := slices.Clone(r.args())
	tool := tools.Position(args)
	if r.Spec.Kind == Test {
		args = append(args, filepath.Join(r.folder.Work, r.Spec.name()))
	}
	if args[tool] == placeholder {
		args[tool] = "./" + placeholder
	} else {
		path, err := r.Spec.findProgram(args[tool])
		if err != nil {
			return invocation{}, err
		}
		args[tool] = path
	}
	// A script may look for its own siblings, so it runs from where it is.
	if name := filepath.Base(args[tool]); tool+1 < len(args) && (pythons.MatchString(name) || shells.MatchString(name)) {
		if script := filepath.Join(r.Spec.Dir, args[tool+1]); tools.IsFile(script) {
			args[tool+1] = script
		}
	}
	if filepath.Base(args[tool]) == string(RunHLOModule) {
		args = append(args, r.hloModuleFlags(args)...)
	}
	if r.Spec.Kind == Command {
		moves := r.outputsInScratch()
		for i := tool + 1; i < len(args); i++ {
			args[i] = moves.Replace(args[i])
		}
		args = r.Spec.bind(args, r.Spec.name())
	}
	if tool > 0 && args[0] != "env" {
		args = append([]string{"env"}, args...)
	}
	return invocation{args: append(args, r.Extra...), stdin: r.Spec.Kind == Test}, nil
}

var outputFlag = regexp.MustCompile(`(?:^|\s)(?:-o|--o|--output)[ =]["']?([^\s"';|&)]+)`)

// outputsInScratch keeps -o from writing outside the scratch folder, in any step, and
// makes the folder that it writes to.
func (r *run) outputsInScratch() *strings.Replacer {
	var moves []string
	for _, m := range outputFlag.FindAllStringSubmatch(strings.Join(slices.Concat(r.args(), r.Spec.Require), " "), -1) {
		if path := m[1]; filepath.IsAbs(path) && !strings.HasPrefix(path, "/dev/") {
			moves = append(moves, path, "output."+filepath.Base(path))
		} else if filepath.IsLocal(path) {
			_ = os.MkdirAll(filepath.Join(r.folder.Work, filepath.Dir(path)), 0o700) // the tool will say if it matters
		}
	}
	return strings.NewReplacer(moves...)
}
