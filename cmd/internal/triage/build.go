package triage

import (
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"opreduce/cmd/internal/siblings"
	"opreduce/oracle"
)

const (
	// A larger file is known by its size and time, and not by its content.
	largestHashed = 64 << 20
	largestScript = 1 << 20
	// mostSourceFiles bounds the search of one folder on Python's path.
	mostSourceFiles = 20000
)

// A build is the files of the tools that run the inputs: the programs that the command
// names, the programs that its scripts name, their libraries, and Python's packages.
// If they change, a file that passed may now fail.
type build struct {
	files map[string]fs.FileInfo
	// interpreters are those whose packages have been added.
	interpreters map[string]bool
	// isOwn reports whether a path is an input or the output folder, which are no tools.
	isOwn func(path string) bool
}

func findBuild(spec oracle.Spec, isOwn func(string) bool) build {
	b := build{map[string]fs.FileInfo{}, map[string]bool{}, isOwn}
	if spec.Kind == "" || !spec.Traits().UsersOwn {
		b.addPython(spec.Python)
		for _, tool := range oracle.Tools(spec.Python) {
			b.addFamily(tool.Name)
		}
	}
	b.add(spec.Target)
	for _, arg := range slices.Concat(spec.Args, spec.Baseline) {
		_, value, _ := strings.Cut(arg, "=")
		b.add(arg)
		b.add(value)
	}
	b.addMentioned(strings.Join(slices.Concat(spec.Args, spec.Require, spec.Baseline), " "), ".")
	return b
}

var (
	scriptWord = regexp.MustCompile(`[\pL\pN_./+@-]+`)
	pythonName = regexp.MustCompile(`^python[\d.]*$`)
	codeFile   = regexp.MustCompile(`\.(?:py|sh|dylib|so(?:\.\d+)*)$`)
)

// addMentioned adds the programs, scripts and libraries that a script in dir names.
func (b build) addMentioned(script, dir string) {
	words := scriptWord.FindAllString(script+" "+os.ExpandEnv(script), -1)
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		onPath, _ := exec.LookPath(word)
		for _, path := range []string{onPath, word, filepath.Join(dir, word)} {
			if info, err := os.Stat(path); err == nil && (info.Mode()&0o111 != 0 || codeFile.MatchString(path)) {
				b.add(path)
			}
		}
	}
}

// addFamily adds a program on PATH, and those beside it whose names start with the same
// word. A compiler and its runtime, such as iree-compile and iree-run-module, are named so.
func (b build) addFamily(name string) {
	path, err := exec.LookPath(name)
	if err != nil {
		return
	}
	b.add(path)
	family, _, _ := strings.Cut(name, "-")
	relatives, _ := fs.Glob(os.DirFS(filepath.Dir(path)), family+"-*")
	for _, relative := range relatives {
		b.add(filepath.Join(filepath.Dir(path), relative))
	}
}

// addAlone adds a file without what it uses. It returns "" unless the file is new.
func (b build) addAlone(path string) (resolved string) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || b.isOwn(path) {
		return ""
	}
	resolved, _ = filepath.EvalSymlinks(path)
	if resolved, _ = filepath.Abs(resolved); b.files[resolved] != nil {
		return ""
	}
	b.files[resolved] = info
	return resolved
}

func (b build) add(path string) {
	if pythonName.MatchString(filepath.Base(path)) {
		b.addPython(path)
	}
	if path = b.addAlone(path); path == "" {
		return
	}
	if program, err := elf.Open(path); err == nil {
		defer program.Close()
		b.addLibraries(program, filepath.Dir(path))
	} else if b.files[path].Size() <= largestScript {
		content, _ := os.ReadFile(path)
		if script := string(content); strings.HasPrefix(script, "#!") || codeFile.MatchString(path) {
			b.addMentioned(script, filepath.Dir(path))
		}
		if siblings.IsModule(path) {
			for _, name := range siblings.Of(string(content), filepath.Dir(path), filepath.Base(path)) {
				if codeFile.MatchString(name) {
					b.addAlone(filepath.Join(filepath.Dir(path), name))
				}
			}
		}
	}
}

// addLibraries adds a program's shared libraries, other than the system's.
func (b build) addLibraries(program *elf.File, origin string) {
	rpath, _ := program.DynString(elf.DT_RPATH) // a static program has none of these
	runpath, _ := program.DynString(elf.DT_RUNPATH)
	names, _ := program.ImportedLibraries()
	search := strings.Join(slices.Concat(rpath, []string{os.Getenv("LD_LIBRARY_PATH")}, runpath), ":")
	for _, dir := range filepath.SplitList(strings.NewReplacer("$ORIGIN", origin, "${ORIGIN}", origin).Replace(search)) {
		for _, name := range names {
			b.add(filepath.Join(dir, name))
		}
	}
}

// listPackageSources prints the RECORD of each installed package, which holds the hashes
// of its files, and each folder from which Python imports source that is not installed.
const listPackageSources = `import sys
sys.path = [p for p in sys.path if p]
import glob, json, os, urllib.parse
for folder in sys.path:
    if folder.endswith("-packages"):
        for info in glob.glob(glob.escape(folder) + "/*.dist-info"):
            print(info + "/RECORD")
            if os.path.exists(info + "/direct_url.json"):
                origin = json.load(open(info + "/direct_url.json"))
                if origin.get("dir_info", {}).get("editable"):
                    print(urllib.parse.unquote(urllib.parse.urlparse(origin["url"]).path))
    elif not folder.startswith(os.path.dirname(os.__file__)):
        print(folder)`

func (b build) addPython(python string) {
	python, err := exec.LookPath(python)
	if err != nil || b.interpreters[python] {
		return
	}
	b.interpreters[python] = true
	b.addAlone(python)
	listing, _ := exec.Command(python, "-c", listPackageSources).Output() // the runs will say what is wrong
	for _, root := range strings.FieldsFunc(string(listing), func(r rune) bool { return r == '\n' }) {
		b.addAlone(root)
		seen := 0
		_ = filepath.WalkDir(root+"/", func(path string, entry fs.DirEntry, err error) error {
			switch seen++; {
			case seen > mostSourceFiles:
				return fs.SkipAll
			case err != nil || seen == 1:
			case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__pycache__" || b.isOwn(path)):
				return fs.SkipDir
			case codeFile.MatchString(path):
				b.addAlone(path)
			}
			return nil
		})
	}
}

// hash depends on no path, and on the time of no small file, so that a fresh checkout
// of the same tools gives the same hash.
func (b build) hash() string {
	var parts []string
	for path, info := range b.files {
		sum := sha256.New()
		if info.Size() > largestHashed {
			fmt.Fprint(sum, info.Size(), info.ModTime().UnixNano())
		} else if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(sum, file) // a read error changes the hash, which is safe
			file.Close()
		}
		parts = append(parts, fmt.Sprintf("%s %x", filepath.Base(path), sum.Sum(nil)))
	}
	slices.Sort(parts)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(parts, "\n"))))
}

func (b build) changedSince(moment time.Time) bool {
	return moment.IsZero() || slices.ContainsFunc(slices.Collect(maps.Values(b.files)), func(info fs.FileInfo) bool { return info.ModTime().After(moment) })
}
