package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"opreduce/internal/testenv"
	"opreduce/job"
)

// writeWheel adds a release of a package with one module to the folder `wheels`.
func (s *sandbox) writeWheel(name, version, module, source string) {
	var wheel bytes.Buffer
	archive, info := zip.NewWriter(&wheel), name+"-"+version+".dist-info/"
	for path, content := range map[string]string{
		module + ".py":    source,
		info + "METADATA": fmt.Sprintf("Metadata-Version: 2.1\nName: %s\nVersion: %s\n", name, version),
		info + "WHEEL":    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		info + "RECORD":   module + ".py,,\n" + info + "METADATA,,\n" + info + "WHEEL,,\n" + info + "RECORD,,\n",
	} {
		file, err := archive.Create(path)
		s.must(err)
		_, err = file.Write([]byte(content))
		s.must(err)
	}
	s.must(archive.Close())
	s.write("../wheels/"+name+"-"+version+"-py3-none-any.whl", wheel.String())
}

// withReleases makes a folder the only index, and returns an interpreter that has the given requirements from it.
func (s *sandbox) withReleases(requirements ...string) (python string) {
	const works = "def build(*ops): pass"
	fails := func(message string) string {
		return "def build(*ops):\n    if 'sine' in ops: raise RuntimeError('" + message + "')"
	}
	for version, source := range map[string]string{
		"0.9": works, "1.0": works, "1.1": "import a_module_that_is_gone",
		"1.2":  fails("Non-OK-status: fuse_loops on LoopNest"),
		"1.9":  fails("Check failed: fuse_loops(nest) is OK for LoopNest"),
		"1.10": fails("Check failed: fuse_loops(nest) is OK for LoopNest"),
		"2.0":  fails("no kernel_registry for this HostPlatform"), "2.0.0.1": works, "2.1": works, "3.0rc1": fails("a draft"),
	} {
		s.writeWheel("toy_compiler", version, "toyc", source+"\n")
	}
	s.writeWheel("toy_layers", "1.0", "layers", "")
	s.write("repro.py", "import toyc\n\nprint('start')\ntoyc.build('cosine')\ntoyc.build('tanh', 'sine')\n")
	s.setenv("PIP_NO_INDEX=1", "PIP_FIND_LINKS="+s.path("../wheels"), "XDG_CACHE_HOME="+s.path("../cache"), "HOME="+s.path("../home"))
	s.setenv("PATH=" + testenv.Root(".venv", "bin") + ":/usr/bin:/bin") // uv would ask each shim of pyenv for its version
	uv, python := testenv.Venv(s, "uv"), s.path("../own/bin/python")
	s.succeed(uv, "venv", "--offline", "--python", testenv.Venv(s, "python"), "../own")
	s.succeed(uv, with(args("pip", "install", "--no-index", "--find-links", "../wheels", "--python", python), requirements...)...)
	return python
}

func (s *sandbox) bisect(words ...string) (r job.Result) {
	s.Helper()
	s.must(json.Unmarshal([]byte(s.run(exitOK, with(args("bisect", "--json"), words...)).stdout), &r))
	return r
}

func (s *sandbox) wantReleases(got job.Releases, lastGood, firstBad, lastBad, firstFixed string) {
	s.Helper()
	if want := args(lastGood, firstBad, lastBad, firstFixed); !reflect.DeepEqual(args(got.LastGood, got.FirstBad, got.LastBad, got.FirstFixed), want) {
		s.Errorf("got %+v, want %q", got, want)
	}
}

func TestBisectSkipsWhatCannotRunAndFollowsRewording(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	python := s.withReleases("toy-compiler==1.9", "toy-layers")
	// That module is in a package of another name, which only the user's environment can tell.
	s.write("repro.py", "import layers\n"+s.read("repro.py"))
	r := s.bisect("repro.py", "--python", python, "--package", "toy-compiler", "--from", "1.0", "--report", "report.md")
	if s.wantReleases(r.Releases, "1.0", "1.2", "1.10", "2.0.0.1"); r.Newest != "2.1" || r.NewestVerdict != job.Good {
		t.Errorf("got %+v", r.Releases)
	}
	s.contains(s.read("report.md"), "It works in toy-compiler 1.0, and first fails in 1.2 or in a release between them (skipped: 1.1).",
		"is fixed in 2.0.0.1", "| 2.0 | skipped: it fails in another way", "| 1.2 | fails: RuntimeError: Non-OK", "| 1.10 | fails |")
	if left, _ := filepath.Glob(s.path("../cache/opreduce/bisect/*/*/pyvenv.cfg")); left != nil {
		t.Errorf("%s were left", left)
	}
}

func TestAReductionEndsWithItsReleasesAndItsTest(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	r := s.reduce("repro.py", "--python", s.withReleases("toy-compiler==1.9"), "--package", "toy-compiler", "--from", "1.9", "--to", "1.10",
		"--report", "report.md", "--emit-test", "test_it.py")
	if s.wantReleases(r.Releases, "", "1.9", "1.10", ""); r.NewestVerdict != job.Bad || r.Test != "test_it.py" || strings.Contains(r.text, "cosine") {
		t.Errorf("got %+v", r)
	}
	for _, text := range args(r.stderr, s.read("test_it.py"), s.read("report.md")) {
		s.contains(text, "It still fails in 1.10")
	}
	s.contains(s.read("report.md"), "## Regression test", "def test_runtimeerror")
}

func TestBisectWithoutAFailingEnvironment(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	s.withReleases("toy-layers")
	words := args("repro.py", "--python", testenv.Venv(t, "python"), "--package", "toy-compiler")
	s.wantReleases(s.bisect(with(words, "--from", "1.0", "--to", "1.9")...).Releases, "1.0", "1.2", "1.9", "")
	s.run(exitNotReproduced, with(args("bisect", "--from", "2.0.0.1"), words...), "none of the 2 releases")
	s.run(exitUsage, with(args("bisect", "--from", "1.1", "--to", "1.1"), words...), "no release that was tried can run the repro", "a_module_that_is_gone")
	s.run(exitUsage, with(args("bisect", "--from", "7"), words...), "no wheels of toy-compiler")
}

func TestBisectRefusesBadSettings(t *testing.T) {
	s := newSandbox(t)
	s.write("a.py", "import jax\n")
	s.write("a.mlir", "func.func @f() {\n  return\n}\n")
	for message, words := range map[string][]string{
		"want a version":             args("bisect", "a.py", "--from", "latest"),
		"swap them":                  args("bisect", "a.py", "--from", "0.10", "--to", "0.9"),
		"want a requirement":         args("bisect", "a.py", "--with=--index-url=x"),
		"or the name of another":     args("a.py", "--package", "jax; x"),
		"--launcher cannot run them": args("bisect", "a.py", "--launcher", "env"),
		"git bisect run":             args("bisect", "a.mlir", "--", "mlir-opt", "a.mlir"),
	} {
		s.run(exitUsage, words, message)
	}
}

// Two releases of the real JAX on each side of the bug. It needs the package index.
func TestBisectJAX(t *testing.T) {
	testenv.Slow(t)
	s := newSandbox(t)
	s.setenv("XDG_CACHE_HOME=" + s.path("../cache"))
	r := s.bisect(testenv.LoadCase(t, "py-jax-complex-iota-abort").Best, "--python", testenv.NewestJAX(t), "--from", "0.11.2", "--to", "0.12.0")
	s.wantReleases(r.Releases, "", "0.11.2", "0.11.2", "0.12.0")
}

func TestTheRecipeForGitBisect(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	git := testenv.System(t, "git", "git")
	recipe := regexp.MustCompile("(?s)```sh\n(#!/bin/sh\n.*?)```").FindStringSubmatch(testenv.Read(t, testenv.Root("docs", "handover.md")))
	s.write("../bug/step.sh", recipe[1])
	s.write("../bug/repro.mlir", "func.func @f() {\n  return\n}\n")
	s.write("../bug/error.log", "LLVM ERROR: cannot fuse\n")
	s.write("../bin/ninja", "#!/bin/sh\nmkdir -p build/bin && grep -qv 'does not build' compiler && cp compiler build/bin/mlir-opt\n")
	s.setenv("PATH="+s.path("../bin")+":"+os.Getenv("PATH"), "GIT_CONFIG_GLOBAL=/dev/null",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com")
	s.succeed(git, "init", "--quiet")
	const good, bad, other = "true", "echo 'LLVM ERROR: cannot fuse' >&2; exit 1", "echo 'LLVM ERROR: no such pass' >&2; exit 1"
	for i, version := range args(good, good, "", other, other, good, bad, other, bad) {
		if s.write("compiler", fmt.Sprintf("#!/bin/sh\n%s # %d\n", version, i)); version == "" {
			s.write("compiler", "does not build\n")
		}
		s.succeed(git, "add", "compiler")
		s.succeed(git, "commit", "--quiet", "-m", fmt.Sprint("change ", i))
	}
	s.succeed(git, "bisect", "start", "HEAD", "HEAD~8")
	s.succeed(git, "bisect", "run", "../bug/step.sh")
	s.contains(s.succeed(git, "bisect", "log"), "# skip: ")
	s.contains(s.succeed(git, "log", "-1", "--format=%s", "refs/bisect/bad"), "change 6")
}
