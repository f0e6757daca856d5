package hal

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/mlir/internal/ir"
)

// A configured dispatch is one for which IREE has chosen a strategy: the function names a
// pipeline in its translation_info, and an op has a lowering_config for that pipeline to follow.

func (d *Dispatch) hasLoweringConfig() bool {
	return slices.ContainsFunc(d.Func.Regions[0].Entry().Ops, func(op *ir.Op) bool { return !op.Gone && op.Attr("lowering_config") != "" })
}

// DropLonePipeline has IREE choose a strategy anew if edits have taken the last lowering config.
func (d *Dispatch) DropLonePipeline() {
	if d.configured && !d.hasLoweringConfig() {
		d.Func.SetAttr("translation_info", "")
	}
}

var division = regexp.MustCompile(`floordiv (\d{1,4})\b`)

// LeastSize spells a small value for a dynamic size. To configure a dispatch, IREE may split
// such a size by a factor that it knows, and no part may then be empty.
func (d *Dispatch) LeastSize() string {
	size := 1
	for _, op := range d.Func.Regions[0].Entry().Ops {
		if m := division.FindStringSubmatch(op.Text()); m != nil && strings.HasPrefix(op.Name, "affine.") {
			factor, _ := strconv.Atoi(m[1])
			size = max(size, factor)
		}
	}
	return strconv.Itoa(size)
}
