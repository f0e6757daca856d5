package dims

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

var (
	affineMap  = regexp.MustCompile(`^affine_map<\(([^)]*)\) ?-> ?\((.*)\)>$`)
	loopName   = regexp.MustCompile(`[A-Za-z_]\w*`)
	scaledLoop = regexp.MustCompile(`^ *([A-Za-z_]\w*)(?: ?\* ?(\d+))? *$`)
)

// An access is an indexing map: the names of the loops, and an expression for each axis.
type access struct{ loops, exprs []string }

// accesses reads the maps of a linalg.generic, or returns nil.
func (d *Description) accesses(n node, loops int) []access {
	maps := ir.Inner(n.Attr("indexing_maps"))
	if len(maps) != len(n.in) || len(n.out) > len(n.in) {
		return nil
	}
	var all []access
	for i, text := range maps {
		m := affineMap.FindStringSubmatch(cmp.Or(d.aliases[text], text))
		if m == nil {
			return nil
		}
		a := access{source.SplitList(m[1]), source.SplitList(m[2])}
		if len(a.exprs) != len(n.in[i]) || len(a.loops) != loops {
			return nil
		}
		all = append(all, a)
	}
	return all
}

// generic ties the axes that one loop runs over. It reports false if it cannot read
// the indexing maps.
func (d *Description) generic(n node) bool {
	iterators := ir.Inner(n.Attr("iterator_types"))
	accesses := d.accesses(n, len(iterators))
	if accesses == nil {
		return false
	}
	d.pair(n.operands[len(n.in)-len(n.out):], n.Results)
	loops := make([]shapes.Tensor, len(iterators))
	for i, a := range accesses {
		for axis, expr := range a.exprs {
			if loop := slices.Index(a.loops, expr); loop >= 0 {
				if loops[loop] == nil {
					loops[loop] = n.in[i].At([]int{axis})
				}
				d.Model.Align(loops[loop], n.in[i].At([]int{axis}))
			}
		}
	}
	plain := len(n.Regions) > 0 && !slices.ContainsFunc(n.Regions[0].Ops(), func(op *ir.Op) bool { return op.Name == "linalg.index" })
	for i, a := range accesses {
		for axis, expr := range a.exprs {
			if !slices.Contains(a.loops, expr) {
				plain = false
				d.compound(n.in[i].At([]int{axis}), expr, a.loops, loops)
			}
		}
	}
	d.later(func() bool {
		if !d.Drops(n.in...) {
			return true
		}
		if plain {
			d.dropLoops(n, loops, accesses, iterators)
		}
		return plain
	})
	return true
}

// compound relates an axis to the loops in a sum such as d0 * 2 + d3. With any other
// expression they all keep their sizes.
func (d *Description) compound(axis shapes.Tensor, expr string, names []string, loops []shapes.Tensor) {
	var terms shapes.Tensor
	for _, name := range loopName.FindAllString(expr, -1) {
		if loop := slices.Index(names, name); loop >= 0 {
			terms = append(terms, loops[loop]...)
		}
	}
	var weights []int
	for term := range strings.SplitSeq(expr, "+") {
		if m := scaledLoop.FindStringSubmatch(term); m != nil {
			weight, _ := strconv.Atoi(cmp.Or(m[2], "1"))
			weights = append(weights, weight)
		}
	}
	if len(terms) > 0 && len(weights) == len(terms) {
		d.sum(axis, terms, weights...)
	} else {
		d.keepSizes(slices.Concat(axis, terms))
	}
}

func (d *Description) dropLoops(n node, loops []shapes.Tensor, accesses []access, iterators []string) {
	var domain, kept, maps []string
	names := make([]string, len(loops))
	for i, loop := range loops {
		if !d.Drops(loop) {
			names[i] = "d" + strconv.Itoa(len(domain))
			domain, kept = append(domain, names[i]), append(kept, iterators[i])
		}
	}
	for _, a := range accesses {
		var results []string
		for _, expr := range a.exprs {
			if name := names[slices.Index(a.loops, expr)]; name != "" {
				results = append(results, name)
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
			d.keepSizes(slices.Concat(whole, packed.axes.At(parts))) // padded or dynamic
		} else {
			d.Model.Reshape(whole, packed.axes.At(parts))
		}
	}
	d.later(func() bool {
		list := slices.Clone(tiles.list)
		for i, size := range d.Sizes(packed.axes[rank:]) {
			if list[i] > 0 {
				list[i] = size
			}
		}
		tiles.set(list)
		return true
	})
	return true
}
