package dims

import (
	"slices"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/mlir/internal/ir"
)

// resizeLiteral keeps the leading corner of a constant. Data that is not at hand
// becomes a splat.
func (d *Description) resizeLiteral(l ir.Literal, s slot) {
	d.later(func() bool {
		old, sizes := s.shaped.Sizes, d.Sizes(s.axes)
		if slices.Equal(old, sizes) || l.IsSplat() || l.Data() == "" {
			return true
		}
		total := 1
		for _, size := range old {
			total *= size
		}
		elements := l.Elements()
		hex, isHex := strings.CutPrefix(strings.TrimSuffix(l.Data(), `"`), `"0x`)
		switch {
		case total > 0 && len(elements) == total:
			l.Set(shapes.Crop(elements, old, sizes, func(items []string) string { return "[" + strings.Join(items, ", ") + "]" }))
		case total > 0 && isHex && hex != "" && len(hex)%(2*total) == 0 && l.Type.Element != "i1":
			for chunk := range slices.Chunk([]byte(hex), len(hex)/total) {
				elements = append(elements, string(chunk))
			}
			l.Set(`"0x` + shapes.Crop(elements, old, sizes, func(items []string) string { return strings.Join(items, "") }) + `"`)
		default:
			one := ir.Splat(l.Type.Element, 1)
			l.Set(one)
			return one != ""
		}
		return true
	})
}
