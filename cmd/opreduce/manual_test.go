package main

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"opreduce/cmd/internal/triage"
	"opreduce/internal/testenv"
	"opreduce/job"
)

var documentedCommands = regexp.MustCompile("(?s)(<!-- not run[^\n]*\n)?```sh\n(.*?)\n```\n")

func TestCommandsInTheManual(t *testing.T) {
	testenv.Slow(t)
	testenv.MLIROpt(t)
	pages, _ := filepath.Glob(testenv.Root("docs", "*.md"))
	for _, page := range append(pages, testenv.Root("README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			s := newSandbox(t)
			for name, from := range map[string]string{
				"model.hlo": "hlo-async-convert", "model.mlir": "mlir-tosa-pad-verifier", "torch.mlir": "iree-torch-embedding-bag-mode",
				"fuzz_5415.py": "py-jax-complex-iota-abort", "crashes/1.hlo": "hlo-sort-abort", "crashes/2.hlo": "hlo-fusion-retcheck",
			} {
				s.write(name, testenv.Read(t, testenv.LoadCase(t, from).Best))
			}
			s.write("fuzzer", "#!/bin/sh\nsed \"s/f32\\[\\]/f32[$1]/g\" model.hlo\n")
			for _, block := range documentedCommands.FindAllStringSubmatch(testenv.Read(t, page), -1) {
				if block[1] != "" {
					continue
				}
				if e := s.exec("sh", "-ec", block[2]); e.status != 0 {
					t.Errorf("%s\nexited with %d:\n%s", block[2], e.status, e.stderr)
				}
			}
		})
	}
}

func TestEveryFlagAndFieldIsDocumented(t *testing.T) {
	s, page := newSandbox(t), testenv.Read(t, testenv.Root("docs", "cli.md"))
	for _, command := range args("reduce", "check", "bisect", "triage") {
		for _, flag := range flagsFor(command) {
			s.contains(page, "--"+flag.Names()[0])
		}
	}
	for _, value := range []any{job.Result{}, job.Alternative{}, job.Releases{}, job.Release{}, triage.Index{}, triage.Entry{}, triage.Other{}} {
		for field := range reflect.TypeOf(value).Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" && !field.Anonymous {
				s.contains(page, "`"+name+"`")
			}
		}
	}
}

func TestArchitectureQuotesRealCode(t *testing.T) {
	var source string
	for _, name := range args("backend/backend.go", "backend/run_hlo_module.go", "symptom/symptom.go", "symptom/hang.go") {
		source += testenv.Read(t, testenv.Root("oracle", "internal", name))
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)\n```").FindAllStringSubmatch(testenv.Read(t, testenv.Root("docs", "architecture.md")), -1)
	for _, block := range blocks {
		newSandbox(t).contains(source, strings.Split(block[1], "\n\n")...)
	}
	if len(blocks) != 2 {
		t.Errorf("want an example of a back end and one of a symptom; got %d", len(blocks))
	}
}

// clone returns a sandbox with the last commit in ./clone.
func clone(t *testing.T) *sandbox {
	testenv.Slow(t)
	s := newSandbox(t)
	s.setenv("GOFLAGS=-buildvcs=auto") // the default, whatever this machine prefers
	s.succeed(testenv.System(t, "git", "git"), "clone", "--quiet", "file://"+testenv.Root(), "clone")
	return s
}

func (s *sandbox) succeed(program string, args ...string) string {
	s.Helper()
	e := s.exec(program, args...)
	if e.status != 0 {
		s.Fatalf("%s %q: %+v", program, args, e)
	}
	return e.stdout
}

func TestShippedBinaries(t *testing.T) {
	s := clone(t)
	s.succeed("make", "-C", "clone", "dist")
	s.succeed("sh", "-c", "cd clone/dist && test $(wc -l < SHA256SUMS) = 4 && { sha256sum -c SHA256SUMS || shasum -c SHA256SUMS; }")
	archive := "opreduce-" + runtime.GOOS + "-" + runtime.GOARCH
	s.succeed("tar", "xzf", "clone/dist/"+archive+".tar.gz")
	s.succeed("env", "GOBIN="+s.path("installed"), "go", "install", "-C", "clone", "./cmd/opreduce")
	commit := strings.TrimSpace(s.succeed("git", "-C", "clone", "rev-parse", "--short=12", "HEAD"))
	s.must(os.RemoveAll(s.path("clone")))

	for _, binary := range args(s.path(archive+"/opreduce"), s.path("installed/opreduce")) {
		s.contains(s.succeed(binary, "--version"), commit)
		for _, name := range args("hlo-async-convert", "mlir-tosa-pad-verifier", "py-jax-complex-iota-abort") {
			c, words := s.withCase(name)
			result := "result" + filepath.Ext(c.Input)
			if s.succeed(binary, with(args("-o", result), words...)...); !c.Shows(s.path(result)) || len(s.read(result)) > 1000 {
				t.Errorf("%s gave\n%s", binary, s.read(result))
			}
		}
	}
}

func TestDemoInAFreshClone(t *testing.T) {
	s := clone(t)
	s.succeed("make", "-C", "clone", "demo")
	if c := testenv.LoadCase(t, "hlo-async-convert"); !c.Shows(s.path("clone/build/demo.hlo")) || len(s.read("clone/build/demo.hlo")) > 200 {
		t.Errorf("the demo gave\n%s", s.read("clone/build/demo.hlo"))
	}
}

func TestGPUCheckRehearsal(t *testing.T) {
	s := clone(t)
	s.succeed("make", "-C", "clone", "gpu-check")
	s.contains(s.succeed(testenv.Venv(t, "python"), "clone/build/gpu-check/gpu_check.py", "cpu"), "ok   runs overlapped")
	// Only a GPU can run this module, but it must at least compile.
	s.run(exitNotReproduced, args("check", "clone/build/gpu-check/assertion.hlo", "--target", "h100", "--python", testenv.CUDAJAX(t)))
}
