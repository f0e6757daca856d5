package backend

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/shell"
	"opreduce/oracle/internal/run"
)

// Placeholder stands for the candidate in a command.
const Placeholder = "{}"

var (
	shells     = regexp.MustCompile(`^(ba|da|z|k|)sh$`)
	scriptFlag = regexp.MustCompile(`^-[a-z]*c$`)
	scriptWord = regexp.MustCompile(`[^\s"'=;()<>|&]+`)
)

// isInput reports whether a word of the user's command resolves to the input.
func (s Spec) isInput(word string) bool {
	if word == "" || len(word) > 4096 {
		return false
	}
	if word = run.Absolute(s.Dir, word); word == s.File {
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
				return Placeholder
			}
			return word
		})
	}
	s.Args, s.Require = slices.Clone(s.Args), slices.Clone(s.Require)
	for i, script := range s.Require {
		s.Require[i] = inScript(script)
	}
	if For(s) != (command{}) {
		return s
	}
	for i, arg := range s.Args {
		flag, value, _ := strings.Cut(arg, "=")
		switch {
		case isShellScript(s.Args, i):
			s.Args[i] = inScript(arg)
		case s.isInput(arg):
			s.Args[i] = Placeholder
		case s.isInput(value):
			s.Args[i] = flag + "=" + Placeholder
		}
	}
	base := filepath.Base(s.File)
	names := func(text string) bool { return strings.Contains(text, Placeholder) }
	// A name with spaces or quotes is no word, but the candidate lies under it all the same.
	spelledOut := func(text string) bool { return scriptWord.FindString(base) != base && strings.Contains(text, base) }
	if all := slices.Concat(s.Args, s.Require); !slices.ContainsFunc(all, names) && !slices.ContainsFunc(all, spelledOut) {
		s.Args = append(s.Args, Placeholder)
	}
	return s
}

func isShellScript(args []string, i int) bool {
	return i >= 2 && scriptFlag.MatchString(args[i-1]) &&
		slices.ContainsFunc(args[:i], func(arg string) bool { return shells.MatchString(filepath.Base(arg)) })
}

func bindScript(script, path string) string {
	return shell.Substitute(script, Placeholder, path)
}

// bind puts path in place of the placeholders.
func bind(args []string, path string) []string {
	bound := make([]string, len(args))
	for i, arg := range args {
		if isShellScript(args, i) {
			bound[i] = bindScript(arg, path)
		} else {
			bound[i] = strings.ReplaceAll(arg, Placeholder, path)
		}
	}
	return bound
}

// Understood returns the spec with {} for the candidate, in the hands of the back end that runs it best.
func (s Spec) Understood() Spec {
	s = s.withPlaceholders()
	for _, row := range Table {
		if adopter, ok := row.Backend.(Adopter); ok && For(s) == (command{}) {
			if adopted, ok := adopter.Adopt(s); ok {
				adopted.Kind = row.Name
				return adopted
			}
		}
	}
	return s
}

var outputFlag = regexp.MustCompile(`(?:^|\s)(?:-o|--o|--output)[ =]["']?([^\s"';|&)]+)`)

// outputsInScratch keeps the -o of the user's commands from writing outside the run's
// folder. It returns the paths to change, and the folders that must exist.
func (p Plan) outputsInScratch() (moves *strings.Replacer, folders []string) {
	var pairs []string
	for _, m := range outputFlag.FindAllStringSubmatch(strings.Join(slices.Concat(p.args(), p.Require), " "), -1) {
		if path := m[1]; filepath.IsAbs(path) && !strings.HasPrefix(path, "/dev/") {
			pairs = append(pairs, path, "output."+filepath.Base(path))
		} else if filepath.IsLocal(path) {
			folders = append(folders, filepath.Dir(path))
		}
	}
	return strings.NewReplacer(pairs...), folders
}

// Replay returns one shell command that repeats a run on the candidate saved at path.
func (p Plan) Replay(out *run.Outcome, path string) string {
	path = shell.Path(path)
	var commands []string
	for _, script := range p.Require {
		commands = append(commands, bindScript(script, path))
	}
	for _, command := range For(p.Spec).Replay(p, out, path) {
		commands = append(commands, strings.TrimSpace(shell.Join(p.Candidate.Env...)+" "+command))
	}
	return strings.Join(commands, " && ")
}
