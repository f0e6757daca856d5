package mlir

import (
	"regexp"
	"strings"

	"opreduce/formats/mlir/internal/nested"
)

// backendNeeds are the parts of an IREE target or lowering config without which a program verifies, but which a
// compiler asks for once the bug is out of its way.
type backendNeeds map[string]bool

var elementWidth = regexp.MustCompile(`(?:\b|x)(f|[su]?i)(8|16|64)\b`)

func backendNeedsOf(text string) backendNeeds {
	// A reproducer runs only its own passes, so no back end follows the bug.
	if !strings.Contains(text, "hal.executable") || reproducerPipeline.MatchString(text) {
		return nil
	}
	needs := backendNeeds{"fp32": true, "b32": true}
	for _, key := range []string{"iree_codegen.target_info", "iree.gpu.target", "target_triple", "data_layout", "native_vector_size", "subgroup_basis", "lane_basis"} {
		needs[key] = true
	}
	// Only SPIR-V holds a program to the types and operations that its target lists.
	if strings.Contains(text, "spirv") {
		needs["int32"], needs["shuffle"] = true, true
		for _, m := range elementWidth.FindAllStringSubmatch(text, -1) {
			family := "int"
			if m[1] == "f" {
				family = "fp"
			}
			needs[family+m[2]], needs["b"+m[2]] = true, true
		}
	}
	return needs
}

func (n backendNeeds) includes(entry nested.Entry) bool {
	if entry.Kind == nested.Flag {
		return n[entry.Text]
	}
	for key := range n {
		if strings.Contains(entry.Text, key+" = ") {
			return true
		}
	}
	return false
}
