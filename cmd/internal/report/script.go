package report

import (
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/cmd/internal/siblings"
	"opreduce/formats"
	"opreduce/internal/printable"
	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/job"
	"opreduce/oracle"
)

// largestPasted bounds each data file in a report, and all its modules together.
const largestPasted = 24 << 10

// nearlyEOF matches a line that starts like the end of a here-document, and goes on with
// a character outside ASCII. dash drops the first byte of that character.
var nearlyEOF = regexp.MustCompile(`(?m)^E[OF_]*[^[:ascii:]]`)

// A script is the shell commands that show a failure in an empty folder.
type script struct {
	strings.Builder
	folders map[string]bool
	// remarks say which other files it needs.
	remarks []string
}

func newScript(d job.Details, name string) *script {
	s := &script{folders: map[string]bool{".": true}}
	s.addFile(name, d.Candidate.Text.String())
	for _, file := range slices.Sorted(maps.Keys(d.Candidate.Files)) {
		path, data := filepath.Join(oracle.DataDir(name), file), d.Candidate.Files[file]
		if len(data) > largestPasted {
			s.addFolder(filepath.Dir(path))
			s.WriteString("# " + shell.Quote(path) + " is too large to paste, and is attached\n")
		} else {
			s.addFile(path, string(data))
		}
	}
	if d.Spec.Format == string(formats.Python) {
		s.addSiblings(d)
	}
	replay := d.Replay(name)
	for _, arg := range d.Spec.Args {
		if filepath.IsLocal(arg) && tools.IsFile(filepath.Join(d.Spec.Dir, arg)) && strings.Contains(replay, shell.Quote(arg)) {
			s.needs(arg)
		}
	}
	replay = withHomeVariable(withPlainPython(replay, d.Spec.Python))
	if d.Failure.Clues.Slow { // nothing else would show the bug
		replay = "time (\n" + replay + "\n)"
	}
	s.WriteString(replay)
	return s
}

// addSiblings writes the modules that a Python repro imports from its own folder. Other
// files there may hold private data, and are only named.
func (s *script) addSiblings(d job.Details) {
	dir := filepath.Dir(d.Spec.File)
	names := siblings.Of(d.Candidate.Text.String(), dir, d.Spec.Name)
	modules, size := map[string]string{}, 0
	for _, name := range names {
		if !siblings.IsModule(name) || size > largestPasted {
			continue
		}
		if source, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			modules[name], size = string(source), size+len(source)
		}
	}
	var missing []string
	for _, name := range names {
		if source, isModule := modules[name]; isModule && size <= largestPasted {
			s.addFile(name, source)
		} else {
			top, _, _ := strings.Cut(name, "/")
			missing = append(missing, top)
		}
	}
	for _, name := range slices.Compact(missing) {
		s.needs(name)
	}
}

// mention names the files that the result was seen to use, unless the script writes or names them already.
func (s *script) mention(used []string) {
	for _, path := range used {
		top, _, _ := strings.Cut(path, "/")
		remarks := strings.Join(s.remarks, "\n")
		if !strings.Contains(s.String(), "> "+shell.Quote(path)) && !strings.Contains(remarks, code(path)) && !strings.Contains(remarks, code(top)) {
			s.needs(hideHomes(path))
		}
	}
}

func (s *script) needs(path string) {
	s.remarks = append(s.remarks, "It needs "+code(path)+", which is not included here.")
}

func (s *script) addFolder(dir string) {
	if !s.folders[dir] {
		s.folders[dir] = true
		s.WriteString("mkdir -p " + shell.Quote(shell.Path(dir)) + "\n")
	}
}

// addFile adds the most readable command that writes exactly this content.
func (s *script) addFile(path, content string) {
	s.addFolder(filepath.Dir(path))
	switch path = shell.Quote(path); {
	case printable.Text(content) != content:
		fmt.Fprintf(s, "echo %s | base64 -d > %s\n", base64.StdEncoding.EncodeToString([]byte(content)), path)
	case !strings.HasSuffix(content, "\n") || nearlyEOF.MatchString(content): // a here-document would add or lose a byte
		fmt.Fprintf(s, "printf %%s %s > %s\n", shell.Quote(content), path)
	default:
		end := "EOF"
		for strings.Contains(content, end) {
			end += "_"
		}
		fmt.Fprintf(s, "cat > %s <<'%s'\n%s%s\n", path, end, content, end)
	}
}
