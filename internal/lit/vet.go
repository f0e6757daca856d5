package lit

import (
	"cmp"
	"regexp"
	"strings"

	"opreduce/internal/tools"
)

// A test may come from anyone. So it may only choose among compilers that are installed,
// and give them flags that neither start other code nor lead out of the run's folder.

var (
	// These settings are switches of a compiler.
	compilerSetting = regexp.MustCompile(`^(?:XLA_FLAGS=|(?:XLA|TF|MLIR|TRITON|IREE|LLVM)_\w+=\d+$)`)
	// These name a program or a library, or more flags that would go unread.
	startsCode   = regexp.MustCompile(`^@|^--?load\b|(?i:plugin|linker[-_]path|shared[-_]libs|toolkit|ptxas|executables-with|cuda_data_dir|flagfile|run-reproducer)`)
	leavesFolder = regexp.MustCompile(`[/~]|\.\.|%[Sp]`)
	// The test's own name must not become a part of a flag's.
	nameInFlag = regexp.MustCompile(`^[^=]+%s|^%s.`)
	// These flags read a file beside the test, and leave it as it is.
	readsNeighbour = regexp.MustCompile(`((?:library|library-paths|spec-path|spec-filename|irdl-file|target_config_filename)=)%[Sp]/[\w./-]+`)
	substitution   = regexp.MustCompile(`%(?:\{[^}]*\}|%|\w+)`)
)

// resolve returns the command with lit's substitutions made, and any reason not to run it.
func (c command) resolve(folder string) (args []string, refusal string) {
	at := tools.Position(c.words)
	refuse := func(when bool, reason string) {
		if when {
			refusal = cmp.Or(refusal, reason)
		}
	}
	refuse(!tools.IsCompiler(c.tool()), c.tool()+" is not a compiler that opreduce knows")
	for i, word := range c.words {
		refuse(i < at && word != "env" && !compilerSetting.MatchString(word), "it sets "+word)
		refuse(i != at && startsCode.MatchString(word), word+" can start other code")
		rest := strings.TrimSuffix(readsNeighbour.ReplaceAllString(word, "$1"), "=/dev/null")
		refuse(leavesFolder.MatchString(rest) && rest != "/dev/null", word+" names a file outside the run's folder")
		refuse(nameInFlag.MatchString(word), word+" is made of the test's name")
		args = append(args, substitution.ReplaceAllStringFunc(word, func(name string) string {
			value, known := map[string]string{"%s": theTest, "%S": folder, "%p": folder, "%t": "temporary", "%%": "%"}[name]
			if refuse(!known, "only the test suite's configuration knows "+name); !known {
				return name
			}
			return value
		}))
	}
	if refusal == "" {
		args[at] = tools.InstalledName(args[at])
	}
	return args, refusal
}
