package edit

import (
	"slices"
	"strings"

	"opreduce/formats/mlir/internal/hal"
	"opreduce/formats/mlir/internal/ir"
)

// A function is a function with a body, and the changes to its signature. Without
// an op it stands for all that is outside functions.
type function struct {
	op            *ir.Op
	size          int  // ops in its entry block, before the edits
	freeArgs      bool // its arguments may change
	freeResults   bool
	args, results ir.ListEdit
	dispatch      *hal.Dispatch
	exposed       bool // a caller already returns its new results
}

func (e *Editor) findFunctions() {
	e.funcs = map[*ir.Op]*function{}
	var all []*function
	e.File.Root.Walk(func(op *ir.Op) bool {
		if op.IsFunc && len(op.Regions) > 0 {
			fn := &function{op: op, size: len(op.Regions[0].Entry().Ops), args: ir.Dropping(), results: ir.Dropping()}
			if fn.dispatch = hal.Find(op, e.File); fn.dispatch == nil {
				fn.freeArgs, fn.freeResults = freedom(op, e.referrers[op])
			}
			e.funcs[op], all = fn, append(all, fn)
		}
		return !op.IsFunc
	})
	waiting := map[*function]int{} // for so many calls
	callers := func(fn *function, visit func(*function)) {
		for _, op := range e.referrers[fn.op] {
			if caller := e.funcs[op.Func()]; caller != nil {
				visit(caller)
			}
		}
	}
	for _, fn := range all {
		callers(fn, func(caller *function) { waiting[caller]++ })
	}
	e.order = slices.DeleteFunc(slices.Clone(all), func(fn *function) bool { return waiting[fn] > 0 })
	for i := 0; i < len(e.order); i++ {
		callers(e.order[i], func(caller *function) {
			if waiting[caller]--; waiting[caller] == 0 {
				e.order = append(e.order, caller)
			}
		})
	}
	// What is left is recursive, or calls what is.
	for _, fn := range all {
		if waiting[fn] > 0 {
			if e.order = append(e.order, fn); len(e.referrers[fn.op]) > 0 {
				fn.freeArgs, fn.freeResults = false, false
			}
		}
	}
}

// freedom reports whether a function's arguments and its results may change.
func freedom(op *ir.Op, referrers []*ir.Op) (args, results bool) {
	types, understood := op.FuncResults()
	fixedByDialect := op.Dialect() == "transform" || op.Dialect() == "spirv" || hal.InExecutable(op)
	if !understood || fixedByDialect || slices.ContainsFunc(referrers, func(user *ir.Op) bool {
		return user.Callee() != op || user.Attr("operandSegmentSizes") != "" || user.Attr("tied_operands") != ""
	}) {
		return false, false
	}
	ret := op.Return()
	isKernel := op.Index("kernel") >= 0 || op.Index("ptx_kernelcc") >= 0 || strings.Contains(op.Text(), ".kernel")
	return true, ret != nil && len(ret.Operands()) == len(types) && !isKernel
}

// CalleesFirst returns the functions that have a body, each before its callers.
func (e *Editor) CalleesFirst() []*ir.Op {
	var ops []*ir.Op
	for _, fn := range e.order {
		ops = append(ops, fn.op)
	}
	return ops
}

// Referrers returns the ops that named a symbol before the edits.
func (e *Editor) Referrers(symbol *ir.Op) []*ir.Op { return e.referrers[symbol] }

// FreeArgs reports whether op is a function whose arguments may change.
func (e *Editor) FreeArgs(op *ir.Op) bool { return e.funcs[op] != nil && e.funcs[op].freeArgs }

// FreeResults reports whether op is a function whose results may change.
func (e *Editor) FreeResults(op *ir.Op) bool { return e.funcs[op] != nil && e.funcs[op].freeResults }

// DropArg removes an unused argument of a function that has FreeArgs.
func (e *Editor) DropArg(op *ir.Op, i int) { e.funcs[op].args.Drop[i] = true }

// DropResult removes a result of a function that has FreeResults.
func (e *Editor) DropResult(op *ir.Op, i int) { e.funcs[op].results.Drop[i] = true }

// updateCall follows the changes to a callee. Its new arguments are lost values
// here, and so become arguments of the caller in turn.
func (e *Editor) updateCall(call *ir.Op, callee *function) {
	for _, v := range callee.args.Add {
		e.lost[v] = true
	}
	call.EditOperands(callee.args)
	results := ir.ListEdit{Drop: callee.results.Drop}
	for i, v := range call.Results {
		if results.Drop[i] {
			e.lost[v] = true
		}
	}
	name := ""
	if len(callee.results.Add) > 0 {
		name = e.freshName("%")
	}
	for _, v := range callee.results.Add {
		result := &ir.Value{Name: name, Type: v.Type, Origin: v.Origin}
		if !callee.exposed {
			result.Uses = 1 // makes it an orphan; to do so at every call would multiply the results
		}
		results.Add = append(results.Add, result)
	}
	callee.exposed = true
	call.EditResults(results)
}

// DropTerminator removes the op that ends a block. A function loses its results with it.
func (e *Editor) DropTerminator(end *ir.Op) {
	if fn := end.Parent(); e.FreeResults(fn) && len(e.referrers[fn]) == 0 && fn.Return() == end {
		results := ir.Dropping()
		for i := range end.Operands() {
			results.Drop[i] = true
		}
		fn.EditFunc(ir.ListEdit{}, results)
	}
	end.Block.Ops = slices.DeleteFunc(end.Block.Ops, func(op *ir.Op) bool { return op == end })
}
