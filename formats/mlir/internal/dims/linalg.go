package dims

import (
	"cmp"
	"maps"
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

// mapList returns the token that holds an op's indexing maps, and the text of their list.
func mapList(op *ir.Op) (*ir.Token, string) {
	const key = "indexing_maps = "
	for i := range op.Tokens {
		t := &op.Tokens[i]
		if at := strings.Index(t.Text, key+"["); at >= 0 {
			return t, t.Text[at+len(key) : max(source.GroupEnd(t.Text, at+len(key)), at+len(key))]
		}
		if i > 1 && op.Tokens[i-2].Text == "indexing_maps" {
			return t, t.Text
		}
	}
	return nil, ""
}

// accesses reads the indexing maps of an op, or returns nil.
func (d *Description) accesses(n node) []access {
	_, list := mapList(n.Op)
	maps := ir.Inner(list)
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
		if len(a.exprs) != len(n.in[i]) || len(all) > 0 && len(a.loops) != len(all[0].loops) {
			return nil
		}
		all = append(all, a)
	}
	return all
}

// structured ties the axes that one loop runs over. It reports false if it cannot read
// the indexing maps.
func (d *Description) structured(n node) bool {
	iterators, accesses := ir.Inner(n.Attr("iterator_types")), d.accesses(n)
	if accesses == nil || n.Name == "linalg.generic" && len(iterators) != len(accesses[0].loops) {
		return false
	}
	if n.Name != "linalg.generic" {
		d.guessed = append(d.guessed, n.Op)
	}
	d.pair(n.operands[len(n.in)-len(n.out):], n.Results)
	loops := make([]shapes.Tensor, len(accesses[0].loops))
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
	plain := !strings.Contains(n.Name, "matmul") && // its name gives its loops
		!slices.ContainsFunc(ir.WithNested([]*ir.Op{n.Op}), func(op *ir.Op) bool { return strings.HasSuffix(op.Name, ".index") })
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
		if plain = plain && (n.Name == "linalg.generic" || d.keepsRoles(loops, accesses)); plain {
			d.dropLoops(n, loops, accesses, iterators)
		}
		return plain && d.dropTiles(n, loops)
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

// keepsRoles reports whether a loop of each role is left, as an op like attention needs. The
// role of a loop is the operands that it indexes. A batch loop, which indexes all, may go.
func (d *Description) keepsRoles(loops []shapes.Tensor, accesses []access) bool {
	left := map[string]bool{}
	for i, loop := range loops {
		role := ""
		for _, a := range accesses {
			if len(a.exprs) > 0 {
				role += strconv.FormatBool(slices.Contains(a.exprs, a.loops[i]))
			}
		}
		left[role] = left[role] || !d.Drops(loop) || !strings.Contains(role, "false")
	}
	return !slices.Contains(slices.Collect(maps.Values(left)), false)
}

func (d *Description) dropLoops(n node, loops []shapes.Tensor, accesses []access, iterators []string) {
	var domain, kept, maps []string
	names := make([]string, len(loops))
	for i, loop := range loops {
		if !d.Drops(loop) {
			names[i] = "d" + strconv.Itoa(len(domain))
			domain, kept = append(domain, names[i]), append(kept, iterators[min(i, len(iterators)):min(i+1, len(iterators))]...)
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
	t, list := mapList(n.Op)
	t.Text = strings.Replace(t.Text, list, "["+strings.Join(maps, ", ")+"]", 1)
	n.SetAttr("iterator_types", "["+strings.Join(kept, ", ")+"]")
}

var (
	tileList = regexp.MustCompile(`(promote_operands = )?\[[\d, ]+\]`)
	// These parts of a lowering config refer to loops by number, or to other ops' loops.
	numbersLoops = regexp.MustCompile(`basis|expand_dims|interchange|padding_conv|decomposition_config`)
)

// dropTiles removes the tile sizes of dropped loops from IREE's lowering config. It reports false if it cannot.
func (d *Description) dropTiles(n node, loops []shapes.Tensor) bool {
	config := n.Attr("lowering_config")
	if config = cmp.Or(d.aliases[config], config); config != "" {
		n.SetAttr("lowering_config", tileList.ReplaceAllStringFunc(config, func(list string) string {
			if list[0] != '[' {
				return list
			}
			var kept []int
			for i, size := range integers(list) {
				if i >= len(loops) || !d.Drops(loops[i]) {
					kept = append(kept, size)
				}
			}
			return "[" + source.JoinInts(kept, ", ") + "]"
		}))
	}
	return !numbersLoops.MatchString(config + n.Text())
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
