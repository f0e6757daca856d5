package input

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"opreduce/formats"
	"opreduce/internal/testenv"
)

// Cleaning guesses, so it must be shown to leave real files alone.
func checkUntouched(t *testing.T, root string) {
	byExtension := map[string]formats.Format{".hlo": formats.HLO, ".mlir": formats.MLIR, ".py": formats.Python}
	seen := 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		want := byExtension[filepath.Ext(path)]
		if err != nil || want == "" {
			return err
		}
		text := testenv.Read(t, path)
		in, err := Read(path, "")
		if seen++; err != nil || in.Format != want || strings.TrimRight(in.Text, "\n") != strings.TrimRight(text, "\n") {
			t.Errorf("%s was changed or misread (%v)", path, err)
		}
		return nil
	})
	if err != nil || seen == 0 {
		t.Fatalf("read %d files: %v", seen, err)
	}
}

func TestCleanFilesAreUntouched(t *testing.T) {
	checkUntouched(t, testenv.Root("testdata"))
	checkUntouched(t, testenv.Root("oracle", "scripts"))
	checkUntouched(t, testenv.Shared(t, "corpus"))
	checkUntouched(t, testenv.Shared(t, "reports"))
}

func TestScriptsThatHoldOtherThings(t *testing.T) {
	for _, script := range []string{
		"\"\"\"Usage:\n\n```\nimport model\n```\n\nThis fails on a GPU.\n\"\"\"\nimport jax\n",
		"MODULE = '''\nHloModule m\n'''\nimport jax\n",
		"import jax\n\nX if jax else None\n",
		"import jax\ntext = 'a\u00a0b'\n",
	} {
		in := &Input{Name: "a.py", Text: script}
		if err := in.interpret(); err != nil || in.Text != script || in.Format != formats.Python {
			t.Errorf("%q became %s %q (%v)", script, in.Format, in.Text, err)
		}
	}
}

func FuzzInterpret(f *testing.F) {
	f.Add("Hi,\n```mlir\nmodule {\n}\n```\n")
	f.Add("I1225 07:49:57.184468 8922 a.cc:58] HloModule m\n}\nThanks!\n")
	f.Add("// -----// IR Dump After CSE (cse) //----- //\n")
	f.Add("\xff\xfei\x00m\x00")
	f.Add("# coding: cp1252\nimport a\n")
	f.Fuzz(func(t *testing.T, text string) {
		in := &Input{Name: "a", Text: text}
		if err := in.interpret(); err == nil && in.Format == "" {
			t.Error("no format")
		}
	})
}
