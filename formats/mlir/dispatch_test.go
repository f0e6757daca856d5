package mlir

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/internal/testenv"
	"opreduce/reduce"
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

// The two files are one small ViT, from iree-import-onnx and from iree-turbine. No verifier checks
// their shapes, so they are lowered to linalg, whose verifier does.
func TestRandomEditsOfImportedModelsLower(t *testing.T) {
	testenv.Slow(t)
	files := []string{filepath.Join("testdata", "vit-onnx.mlir"), filepath.Join("testdata", "vit-torch.mlir")}
	if share := compilingShare(t, files, 80, ireeCompiler(t, "--compile-to=preprocessing")); share < 0.9 {
		t.Errorf("%.3f of the candidates lower", share)
	}
}

func TestDispatchesStayLegal(t *testing.T) {
	for _, c := range []struct {
		file, needs string
		want        []string
	}{
		{"hip-llama-matmul-silu", `(?s)linalg.generic.*math.exp.*linalg.yield`, []string{"bindings = [<storage_buffer>]>", "memref<f32>"}},
		{"cuda-bert-matmul-gelu", `(?s)"reduction".*mulf.*linalg.yield`, []string{"memref<?x1xf32>", "memref<1xf32>", "memref<?xf32>"}},
		{"vulkan-convnext-conv", "dispatch.tensor.store", []string{"dispatch.tensor<readonly:tensor<f32>>", "sizes = []"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			input := testenv.Read(t, filepath.Join("testdata", "dispatches", c.file+".mlir"))
			best, _ := reduceWhile(t, reduce.Input{Text: input}, func(text string) bool {
				if !strings.Contains(text, "hal.executable.export") || !regexp.MustCompile(`func\.func @\S+\(\) \{`).MatchString(text) || strings.Contains(text, "unrealized") {
					t.Fatalf("this is no dispatch:\n%s", text)
				}
				return regexp.MustCompile(c.needs).MatchString(text) && strings.Contains(text, "store") && strings.Contains(text, "load") // the rest is dead code
			})
			text := formattest.Text(best)
			if !formattest.Containing(c.want...)(text) || strings.Contains(text, "constants =") {
				t.Errorf("want %q and no constants in\n%s", c.want, text)
			}
			if problem := ireeCompiler(t, "--compile-mode=hal-executable")(text); problem != "" {
				t.Errorf("%.500s\nin\n%s", problem, text)
			}
		})
	}
}

func TestParametersStayConstant(t *testing.T) {
	for file, c := range map[string]struct{ needs, want string }{
		"vit-onnx.mlir":  {`"onnx.Reshape"`, `"onnx.Constant"() {torch.onnx.value = dense<`},
		"vit-torch.mlir": {"torch.aten.view", "torch.prim.ListConstruct"},
	} {
		best, _ := reduceWhile(t, reduce.Input{Text: testenv.Read(t, filepath.Join("testdata", file))}, formattest.Containing(c.needs))
		if regexp.MustCompile(`%arg\d+: (!torch\.(int|list)|\S+si64)|\[\d+,`).MatchString(best.text) || !strings.Contains(best.text, c.want) {
			t.Errorf("want a constant shape of one axis at most in\n%s", best.text)
		}
	}
}

func TestVerifierJudgesTheShapesOfUnknownOps(t *testing.T) {
	const input = `func.func @main(%x: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %y = made.fold %x : (tensor<8x6xf32>) -> tensor<8x6xf32>
  return %y : tensor<8x6xf32>
}`
	invalid := func(text string) bool { return !strings.Contains(text, "6xf32") } // the op needs its last size
	wasted := 0
	best, _ := reduceWhile(t, reduce.Input{Text: input, Rejects: func(c reduce.Candidate) bool { return invalid(c.Text.String()) }}, func(text string) bool {
		if invalid(text) && strings.Contains(text, "made.fold") {
			wasted++
		}
		return !invalid(text) && strings.Contains(text, "made.fold")
	})
	if wasted > 0 || !strings.Contains(best.text, "(tensor<6xf32>)") {
		t.Errorf("%d invalid candidates were run, for\n%s", wasted, best.text)
	}
}
