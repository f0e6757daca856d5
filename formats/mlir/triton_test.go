package mlir

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/internal/testenv"
	"opreduce/reduce"
)

// The kernels in testdata/triton are what Triton 3.9 makes for an H100, less their locations.
// Inductor wrote the source of one, for gelu(layer_norm(x + r)).
func tritonKernel(t *testing.T, name string) string {
	return testenv.Read(t, filepath.Join("testdata", "triton", name))
}

func TestRandomEditsOfTritonKernelsCompile(t *testing.T) {
	testenv.Slow(t)
	files, _ := filepath.Glob(filepath.Join("testdata", "triton", "*"))
	compile := pythonJudge(t, testenv.Torch(t), filepath.Join("testdata", "compile_triton.py"))
	for _, file := range files {
		if problem := compile(testenv.Read(t, file)); problem != "" {
			t.Fatalf("%s is not sound: %s", file, problem)
		}
	}
	if share := validShare(t, files, 40, compile); len(files) != 10 || share < 0.9 {
		t.Errorf("%.3f of the candidates of %d files compile", share, len(files))
	}
}

func TestTritonKernelsStayLegal(t *testing.T) {
	for _, c := range []struct {
		file, needs string
		ops         int
		want        []string
	}{
		{"matmul.ttir", "tt.dot", 4, []string{"tensor<16x16xf32> * tensor<16x16xf32>", "tt.store"}},
		{"attention.ttir", `(?s)scf\.for.*math\.exp2`, 6, []string{" : i32 {"}},
		{"softmax.ttir", "tt.make_range", 4, []string{"end = 1 : i32", "tensor<1x!tt.ptr<i32>>"}},
		{"layer-norm.ttgir", `arith\.extf .*tensor`, 4, []string{`"ttg.num-warps" = 4`, `ttg.target = "cuda:90"`, "!tt.ptr<f32>, #"}},
		{"inductor.ttir", "tt.reduce", 5, []string{"tt.reduce.return"}},
	} {
		t.Run(c.file, func(t *testing.T) {
			needs := regexp.MustCompile(c.needs)
			best, _ := reduceWhile(t, reduce.Input{Text: tritonKernel(t, c.file)}, func(text string) bool {
				if strings.Contains(text, "tt.return %") || strings.Contains(text, "unrealized") {
					t.Fatalf("Triton cannot compile\n%s", text)
				}
				return needs.MatchString(text) && strings.Contains(text, "tt.store") // it would drop dead code
			})
			text := formattest.Text(best)
			if best.Size().Ops > c.ops || strings.Contains(text, "tt.addptr") || !formattest.Containing(c.want...)(text) {
				t.Errorf("want at most %d ops, and %q, in\n%s", c.ops, c.want, text)
			}
		})
	}
}
