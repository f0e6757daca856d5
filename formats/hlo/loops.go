package hlo

import (
	"slices"

	"opreduce/formats/internal/graph"
)

// A role says how an op bears on when a loop ends.
type role uint8

const (
	// swappable ops steer a loop by its data. When one changes, a counter takes over.
	swappable role = iota + 1
	// fixed ops are a loop's counter, or its constants. They stay while the loop does.
	fixed
)

// counterOps is the most ops that a loop's counter is taken to have.
const counterOps = 16

// control returns the ops that decide when a loop ends, and whether they are a
// counter: few, and fed by constants alone.
func control(loop *instruction) (ops []*instruction, isCounter bool) {
	if _, ok := loop.arguments(0); !ok || loop.code != "while" {
		return nil, false
	}
	body, condition := loop.callees()[0], loop.callees()[1]
	isState := func(in *instruction) bool {
		return in.code == "parameter" && (in.parent == body || in.parent == condition)
	}
	seen, computes := map[*instruction]bool{}, 0
	visit := func(ins ...*instruction) {
		for _, in := range ins {
			if !seen[in] {
				seen[in], ops = true, append(ops, in)
			}
		}
	}
	visit(condition.root)
	isCounter = true
	for i := 0; i < len(ops); i++ {
		in := ops[i]
		if in.kind == graph.Compute {
			computes++
		}
		outside := in.parent == loop.parent
		if computes > counterOps || outside && in.kind == graph.Input || in.code == "while" || in.code == "conditional" {
			isCounter = false
		}
		switch index := in.index(); {
		case outside && !isCounter && in.kind != graph.Constant:
			continue
		case index != graph.None && isState(in.operands[0]):
			visit(partOf(body.root, index), partOf(loop.operands[0], index))
		case isState(in):
			visit(body.root, loop.operands[0])
		default:
			visit(in.operands...)
		}
		for _, callee := range in.callees() {
			visit(callee.instructions...)
		}
	}
	return ops, isCounter
}

// partOf returns the op that makes the i-th element of a tuple.
func partOf(tuple *instruction, i int) *instruction {
	if tuple.code == "tuple" && i < len(tuple.operands) {
		return tuple.operands[i]
	}
	return tuple
}

func (m *module) loops() []*instruction {
	var loops []*instruction
	for _, in := range m.ops {
		if in.code == "while" && !in.removed && (in.parent == m.entry || in.parent.callers != nil) {
			loops = append(loops, in)
		}
	}
	return loops
}

// steering returns the role of each op that has one.
func (m *module) steering() map[*instruction]role {
	roles := map[*instruction]role{}
	for _, loop := range m.loops() {
		ops, isCounter := control(loop)
		for _, in := range ops {
			if isCounter || in.parent == loop.parent && in.kind == graph.Constant {
				roles[in] = fixed
			} else {
				roles[in] = max(roles[in], swappable)
			}
		}
	}
	return roles
}

// keepLoopsFinite gives a counter to each loop that the changed ops steer by data,
// unless the loop is cut.
func (e *editor) keepLoopsFinite(changed, cut []int) {
	loops := e.loops()
	if loops == nil {
		return
	}
	isChanged, isCut := make([]bool, len(e.ops)), make([]bool, len(e.ops))
	for _, id := range changed {
		isChanged[id] = true
	}
	for _, id := range cut {
		isCut[id] = true
	}
	loops = slices.DeleteFunc(loops, func(loop *instruction) bool {
		ops, isCounter := control(loop)
		return isCounter || isCut[loop.id] || !slices.ContainsFunc(ops, func(in *instruction) bool {
			return in.id != graph.None && isChanged[in.id] && in.parent != loop.parent
		})
	})
	for _, loop := range loops {
		e.count(loop)
	}
}

// emptyCondition leaves nothing but the parameter in a loop's condition, for the
// caller to set a new root. It returns nil if the loop cannot be changed.
func (e *editor) emptyCondition(loop *instruction) *computation {
	if loop.removed {
		return nil
	}
	if !loop.ownsCallees() || !e.canOpen(stateOf(loop)) {
		e.declined = true
		return nil
	}
	condition := loop.callees()[1]
	condition.root = condition.parameters[0]
	for _, in := range condition.instructions {
		if in.code != "parameter" {
			e.remove(in)
		}
	}
	loop.set("backend_config", "") // it holds the trip count
	return condition
}

// count makes a loop run twice: XLA unrolls one that runs once.
func (e *editor) count(loop *instruction) {
	condition := e.emptyCondition(loop)
	if condition == nil {
		return
	}
	body := loop.callees()[0]
	index := e.open(stateOf(loop)).extend(integer, func(sink, index int) *instruction {
		if sink == 1 {
			return e.add(body, integer, "add", e.element(body.parameters[0], index), e.splat(body, integer, "1"))
		}
		zero := e.splat(loop.parent, integer, "0")
		if e.isScheduled() { // copies have been inserted, and the loop writes to its state
			return e.add(loop.parent, integer, "copy", zero)
		}
		return zero
	})
	less := e.add(condition, boolean, "compare", e.element(condition.parameters[0], index), e.splat(condition, integer, "2"))
	less.set("direction", "LT")
	e.put(place{rootOf: condition}, less)
}

// skipLoops makes loops run no times, which frees their counters.
func skipLoops(p *program) []edit {
	var edits []edit
	for _, loop := range p.view().loops() {
		if loop.ownsCallees() && loop.callees()[1].computes() > 0 {
			edits = append(edits, func(e *editor) {
				if condition := e.emptyCondition(e.ops[loop.id]); condition != nil {
					condition.root = e.zeros(condition, boolean)
				}
			})
		}
	}
	return edits
}

// countLoops replaces conditions that take more ops than a counter.
func countLoops(p *program) []edit {
	var edits []edit
	for _, loop := range p.view().loops() {
		if loop.ownsCallees() && loop.callees()[1].computes() > 2 {
			edits = append(edits, func(e *editor) { e.count(e.ops[loop.id]) })
		}
	}
	return edits
}
