package mlir

import (
	"regexp"
	"slices"
	"strings"

	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/shapes"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/edit"
	"opreduce/formats/mlir/internal/ir"
	"opreduce/reduce"
)

// isOneKernel reports whether a file has the form that Triton compiles to the end: one
// kernel, which returns nothing and has no placeholder for a value.
func isOneKernel(f *ir.File) bool {
	kernels := 0
	for _, op := range f.Ops() {
		if op.Mnemonic() == "unrealized_conversion_cast" {
			return false
		}
		if edit.IsKernel(op) {
			if results, _ := op.FuncResults(); len(results) > 0 {
				return false
			}
			kernels++
		}
	}
	return kernels == 1
}

var (
	tritonDialects = source.Set("tt ttg ttng amdg")
	// The other attributes of Triton's own ops are operands in all but name.
	tritonOptions = source.Set("noinline inputPrecision maxNumImpreciseAcc isVolatile cache evict cachePolicy contiguity arg_attrs")
	// Triton's layouts and policies cannot do without these. The rest, such as the split among CTAs, may go.
	tritonParameters = source.Set(`sizePerThread threadsPerWarp warpsPerCTA order swizzlingByteWidth elementBitWidth vec perPhase maxPhase
		versionMajor versionMinor instrShape opIdx parent kWidth dim register lane warp block cache_modifier eviction_policy`)
	// A module with layouts says what they are for. Triton assumes these values if it does not.
	tritonDefaults = map[string]string{"ttg.num-ctas": "1 : i32", "ttg.threads-per-warp": "32 : i32", "ttg.num-warps": "", "ttg.target": ""}
)

// tritonNeed says whether Triton can do without an attribute, and reports false if it is not Triton's.
func tritonNeed(op *ir.Op, name, value string) (need, bool) {
	usual, describesModule := tritonDefaults[name]
	switch {
	case describesModule && value != usual:
		return required, true
	case describesModule, tritonDialects[op.Dialect()] && tritonOptions[name]:
		return optional, true
	case op.Name == "scf.for" && strings.HasPrefix(name, "tt."):
		return doubtful, true // it asks for a transformation, which may well be the one with the bug
	}
	return required, tritonDialects[op.Dialect()] && !strings.Contains(name, ".")
}

// yieldEdits remove the yields of nothing in a kernel, which custom syntax implies.
func yieldEdits(e *edit.Editor, ops []*ir.Op) (actions []action) {
	for _, op := range ops {
		if op.Name == "scf.yield" && len(op.Operands()) == 0 && edit.IsKernel(op.Func()) && !op.Parent().Generic() && op.Parent().Name != "scf.while" {
			actions = append(actions, func() { e.DropTerminator(op) })
		}
	}
	return actions
}

// dropSinks removes the stores that only keep a value alive, for a bug that dead code shows too.
var dropSinks = simplePass("stores", func(_ *program, e *edit.Editor) (actions []action) {
	for _, op := range e.File.Ops() {
		if edit.IsSink(op) {
			actions = append(actions, func() { e.DropSink(op) })
		}
	}
	return actions
})

// cutProducts cuts a kernel's matrix products and shrinks one axis with them. A product often stays only for the
// layout that it gives a later op. A single row or column gets a lopsided layout too, but a product cannot be that small.
var cutProducts = reduce.Pass{Name: "matrix products", Strategy: reduce.FirstOf, List: reduce.OneLevel(func(current reduce.Program) *reduce.Edits {
	const mostAxes = 4
	p := current.(*program)
	if !p.input.needsKernel {
		return nil
	}
	e := edit.New(p.parse())
	hasProduct, hasOther := false, false
	for _, op := range e.File.Ops() {
		if op.Name == "tt.dot" && op.Mark&graph.Pinned == 0 {
			hasProduct = true
			e.Cut(op)
		} else if op.Kind == graph.Compute && len(op.Results) > 0 && op.Name != "tt.load" && op.Dialect() != "scf" {
			hasOther = true
		}
	}
	if !hasProduct || !hasOther {
		return nil
	}
	if without := p.finish(e); without != nil {
		if edits := shapes.Shrink.List(without, 0); edits != nil && len(edits.Weights) <= mostAxes {
			return edits
		}
	}
	return nil
})}

var (
	// These ops move elements, and never look at them.
	tritonMoves = source.Set(`tt.func tt.return tt.load tt.store tt.addptr tt.gather tt.trans tt.reshape tt.broadcast tt.splat
		tt.expand_dims tt.join tt.split tt.cat ttg.convert_layout scf.for scf.if scf.yield`)
	float32Type = regexp.MustCompile(`(x|\b)f32\b`)
)

// integersOnly has a kernel that only moves data move integers, so that one argument can serve as both data and indices.
var integersOnly = reduce.Pass{Name: "integers only", List: reduce.OneLevel(func(current reduce.Program) *reduce.Edits {
	p := current.(*program)
	var texts []string
	if p.input.needsKernel && float32Type.MatchString(p.text) && !slices.ContainsFunc(p.parse().Ops(), func(op *ir.Op) bool { return !op.IsModule() && !tritonMoves[op.Name] }) {
		texts = []string{float32Type.ReplaceAllString(p.text, "${1}i32")}
	}
	return graph.Offer(texts, func([]string) reduce.Program {
		retyped := *p
		retyped.text = texts[0]
		e, first := edit.New(retyped.parse()), map[string]*ir.Value{}
		for _, kernel := range slices.DeleteFunc(e.File.Ops(), func(op *ir.Op) bool { return !edit.IsKernel(op) }) {
			for _, arg := range kernel.FuncArgs() {
				if first[arg.Type] == nil {
					first[arg.Type] = arg
				}
				e.Forward(arg, first[arg.Type])
			}
		}
		if next := p.finish(e); next != nil && next.Size().Bytes < p.size.Bytes {
			return next
		}
		return nil
	})
})}
