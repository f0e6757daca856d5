package mlir

import (
	"slices"
	"strconv"

	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// namer numbers arguments, results and blocks in text order.
type namer struct {
	mend          bool
	breaches      int
	args, results int
}

// valueNames starts anew in each function, unless a value is used out of scope:
// then no name may be used twice.
func valueNames(f *ir.File, mend bool) int {
	n, ops := &namer{mend: mend}, f.Ops()
	var undefined []*ir.Value
	seen := map[*ir.Value]bool{}
	fileWide := false
	for _, op := range ops {
		fileWide = fileWide || len(op.Results) > 0 && op.Func() == nil && !op.Block.Region.Owner.IsIsolated()
		for t := range op.Uses() {
			if fileWide = fileWide || t.Value.Stray; t.Value.Op == nil && !seen[t.Value] {
				undefined, seen[t.Value] = append(undefined, t.Value), true
			}
		}
	}
	for _, op := range ops {
		if op.IsIsolated() && !fileWide {
			n.args, n.results = 0, 0
		}
		n.op(op)
	}
	for _, v := range undefined {
		n.set(&v.Name, n.next("%", &n.results))
	}
	if mend {
		for _, op := range ops {
			op.Respell()
		}
	}
	return n.breaches
}

func (n *namer) next(prefix string, count *int) string {
	*count++
	return prefix + strconv.Itoa(*count-1)
}

func (n *namer) set(name *string, to string) {
	if ir.BaseName(*name) != to {
		if n.breaches++; n.mend {
			*name = to
		}
	}
}

func (n *namer) op(op *ir.Op) {
	if len(op.Results) > 0 {
		before, name := n.breaches, n.next("%", &n.results)
		for _, v := range op.Results {
			n.set(&v.Name, name)
		}
		if n.mend && n.breaches > before {
			op.SetResults(op.Results)
		}
	}
	for _, v := range op.Defined()[len(op.Results):] {
		n.set(&v.Name, n.next("%arg", &n.args))
	}
	for _, r := range op.Regions {
		n.blocks(r)
	}
}

func (n *namer) blocks(r *ir.Region) {
	names := map[string]string{}
	for i, b := range r.Blocks {
		if b.Label != nil {
			names[b.Label[0].Text] = "^bb" + strconv.Itoa(i)
			n.set(&b.Label[0].Text, names[b.Label[0].Text])
		}
	}
	for _, b := range r.Blocks {
		if last := b.Last(); last != nil && n.mend {
			for _, t := range last.SuccessorTokens() {
				if name, ok := names[t.Text]; ok {
					t.Text = name
				}
			}
		}
	}
}

// symbolNames calls the entry @main, and the other symbols @f1, @g2 and so on.
// Symbols of one name keep one name, since IREE pairs exports with functions by
// it. Declarations keep theirs, which mean something to a linker.
func symbolNames(f *ir.File, mend bool) int {
	ops := f.Ops()
	names := map[string]string{}
	for _, op := range ops {
		if op.Symbol != "" && (op.IsFunc && len(op.Regions) == 0 || op.Symbol == "main" || op.Symbol == "__transform_main") {
			names[op.Symbol] = op.Symbol
		}
	}
	if entry := f.EntryFunc(); entry != nil && names["main"] == "" && names[entry.Symbol] == "" {
		names[entry.Symbol] = "main"
	}
	if i := slices.IndexFunc(ops, hal.IsExport); i >= 0 && f.EntryFunc() == nil && names["main"] == "" && ops[i].Symbol != "" {
		names[ops[i].Symbol], names["main"] = "main", "main"
	}
	count := 0
	for _, op := range ops {
		prefix := "g"
		if op.IsFunc {
			prefix = "f"
		}
		for op.Symbol != "" && names[op.Symbol] == "" {
			count++
			if name := prefix + strconv.Itoa(count); names[name] != name {
				names[op.Symbol] = name
			}
		}
	}
	breaches := 0
	for from, to := range names {
		if from != to {
			breaches++
		}
	}
	if mend && breaches > 0 {
		renameSymbols(f, names)
	}
	return breaches
}

// restoreMain names the entry @main, since XLA compiles no module without one.
func restoreMain(f *ir.File) {
	entry := f.EntryFunc()
	if entry == nil || hasMain(f) {
		return
	}
	renameSymbols(f, map[string]string{entry.Symbol: "main"})
}

func hasMain(f *ir.File) bool {
	return slices.ContainsFunc(f.Ops(), func(op *ir.Op) bool { return op.Symbol == "main" })
}

func renameSymbols(f *ir.File, names map[string]string) {
	for _, op := range slices.Concat(f.Ops(), aliasesOf(f)) {
		for t := range op.Words() {
			t.Text = ir.ReplaceNames(t.Text, "@", func(name string) string {
				if to, ok := names[ir.SymbolName(name)]; ok && to != ir.SymbolName(name) {
					return "@" + to
				}
				return name
			})
		}
		if to, ok := names[op.Symbol]; ok {
			op.Symbol = to
			op.SetAttr("sym_name", `"`+op.Symbol+`"`)
		}
	}
}

func aliasesOf(f *ir.File) []*ir.Op {
	return slices.DeleteFunc(slices.Clone(f.Top()), func(op *ir.Op) bool { return op.Role != ir.Alias })
}
