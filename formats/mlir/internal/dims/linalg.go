package dims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

var (
	affineMap = regexp.MustCompile(`^affine_map<\(([^)]*)\) ?-> ?\((.*)\)>$`)
	loopName  = regexp.MustCompile(`[A-Za-z_]\w*`)
)

// An access lists, for each axis of an operand, its loop, or -1 for any other expression.
type access []int

// generic ties the axes that one loop runs over. Axes in a sum or product of loops
// keep their sizes. It reports false if it cannot read the indexing maps.
func (d *Description) generic(n node) bool {
	maps, iterators := ir.Inner(n.Attr("indexing_maps")), ir.Inner(n.Attr("iterator_types"))
	if len(maps) != len(n.in) || len(n.out) > len(n.in) {
		return false
	}
	accesses, entangled := make([]access, len(maps)), map[int]bool{}
	for i, text := range maps {
		if alias, ok := d.aliases[text]; ok {
			text = alias
		}
		m := affineMap.FindStringSubmatch(text)
		if m == nil {
			return false
		}
		names := source.SplitList(m[1])
		for _, expr := range source.SplitList(m[2]) {
			if accesses[i] = append(accesses[i], slices.Index(names, expr)); !slices.Contains(names, expr) {
				entangled[-1] = true
				for _, name := range loopName.FindAllString(expr, -1) {
					entangled[slices.Index(names, name)] = true
				}
			}
		}
		if len(accesses[i]) != len(n.in[i]) || len(names) != len(iterators) {
			return false
		}
	}
	d.pair(n.operands[len(n.in)-len(n.out):], n.Results)
	loops := make([]shapes.Tensor, len(iterators))
	for i, a := range accesses {
		for axis, loop := range a {
			if entangled[loop] {
				d.keepSizes(n.operands[i], []int{axis})
				continue
			}
			if loops[loop] == nil {
				loops[loop] = n.in[i].At([]int{axis})
			}
			d.Model.Align(loops[loop], n.in[i].At([]int{axis}))
		}
	}
	if len(entangled) > 0 || len(n.Regions) == 0 || slices.ContainsFunc(n.Regions[0].Ops(), func(op *ir.Op) bool { return op.Name == "linalg.index" }) {
		d.keepRank(n.in...)
	}
	d.later(func() bool {
		if d.drops(n.in...) && len(entangled) == 0 {
			d.dropLoops(n, loops, accesses, iterators)
		}
		return true
	})
	return true
}

func (d *Description) dropLoops(n node, loops []shapes.Tensor, accesses []access, iterators []string) {
	var domain, kept, maps []string
	names := make([]string, len(loops))
	for i, loop := range loops {
		if !d.drops(loop) {
			names[i] = "d" + strconv.Itoa(len(domain))
			domain, kept = append(domain, names[i]), append(kept, iterators[i])
		}
	}
	for _, a := range accesses {
		var results []string
		for _, loop := range a {
			if names[loop] != "" {
				results = append(results, names[loop])
			}
		}
		maps = append(maps, "affine_map<("+strings.Join(domain, ", ")+") -> ("+strings.Join(results, ", ")+")>")
	}
	n.SetAttr("indexing_maps", "["+strings.Join(maps, ", ")+"]")
	n.SetAttr("iterator_types", "["+strings.Join(kept, ", ")+"]")
}

// pack relates each axis of the plain tensor to its count of tiles and its tile.
// It reports false if the op is no pack or unpack of static tiles.
func (d *Description) pack(n node) bool {
	tiled, tiles, order := attr(n.Op, "inner_dims_pos"), attr(n.Op, "inner_tiles", "static_inner_tiles"), attr(n.Op, "outer_dims_perm")
	var tensors []*ir.Value
	for i, v := range n.operands {
		if n.in[i] != nil {
			tensors = append(tensors, v)
		}
	}
	if tiles.token == nil || len(tensors) != 2 || len(tiled.list) != len(tiles.list) {
		return false
	}
	d.pair(tensors[1:], n.Results)
	if strings.HasSuffix(n.Name, "unpack") {
		slices.Reverse(tensors)
	}
	plain, packed := d.slots(tensors[0])[0], d.slots(tensors[1])[0]
	rank := len(plain.axes)
	if len(packed.axes) != rank+len(tiled.list) {
		return false
	}
	d.keepRank(plain.axes, packed.axes)
	for outer := range rank {
		axis := order.at(outer, outer)
		whole, parts := plain.axes.At([]int{axis}), []int{outer}
		tile := slices.Index(tiled.list, axis)
		if tile >= 0 {
			parts = append(parts, rank+tile)
		}
		if tile >= 0 && whole != nil && plain.shaped.Sizes[axis] != packed.shaped.Sizes[outer]*tiles.list[tile] {
			d.keepSizes(tensors[0], []int{axis}) // padded or dynamic
			d.keepSizes(tensors[1], parts)
		} else {
			d.Model.Guess("reshape", []shapes.Tensor{whole}, []shapes.Tensor{packed.axes.At(parts)})
		}
	}
	d.later(func() bool {
		list := slices.Clone(tiles.list)
		for i, size := range d.sizes(packed.axes[rank:]) {
			if list[i] > 0 {
				list[i] = size
			}
		}
		tiles.set(list)
		return true
	})
	return true
}
