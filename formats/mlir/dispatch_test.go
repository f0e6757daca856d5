package mlir

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"opreduce/internal/testenv"
)

// ireeCompiler returns a function that gives the error of iree-compile on a text, or nothing.
func ireeCompiler(t *testing.T, flags ...string) func(text string) string {
	compiler := testenv.Venv(t, "iree-compile")
	return func(text string) string {
		cmd := exec.Command(compiler, append(flags, "-", "-o", os.DevNull)...)
		cmd.Stdin, cmd.Env = strings.NewReader(text), append(os.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
		if output, err := cmd.CombinedOutput(); err != nil {
			return err.Error() + ": " + string(output)
		}
		return ""
	}
}

// compilingShare is validShare for files that must all be sound.
func compilingShare(t *testing.T, files []string, tries int, compile func(string) string) float64 {
	for _, file := range files {
		if problem := compile(testenv.Read(t, file)); problem != "" {
			t.Fatalf("%s is not sound: %s", file, problem)
		}
	}
	return validShare(t, files, tries, compile)
}

// The files in testdata/dispatches are what IREE 3.14 dumps as sources for small BERT, Llama
// and ConvNeXt models of the transformers library, exported with iree-turbine.
func TestRandomEditsOfDispatchesCompile(t *testing.T) {
	testenv.Slow(t)
	files, _ := filepath.Glob(filepath.Join("testdata", "dispatches", "*.mlir"))
	if share := compilingShare(t, files, 60, ireeCompiler(t, "--compile-mode=hal-executable")); len(files) != 10 || share < 0.9 {
		t.Errorf("%.3f of the candidates of %d files compile", share, len(files))
	}
}
