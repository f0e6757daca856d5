// Package graph is the dataflow view that HLO, MLIR and Python share, and the
// passes written over it. A pass chooses what to change; the format makes the
// change, keeps the program valid, and may decline.
package graph

import "opreduce/reduce"

// None stands where an index refers to nothing.
const None = -1

// A Program can show its ops and rewrite them.
type Program interface {
	reduce.Program
	// Graph is called often, so it should be computed once.
	Graph() *Graph
	// Rewrite returns nil to decline.
	Rewrite(Change) Program
}

// A Graph lists ops in the order of the text. All references are indices.
type Graph struct {
	Ops     []Op
	Values  []Value
	Regions []Region
	// Untyped says that a value may stand in for one of another type.
	Untyped bool
}

// Kind says how an op leaves a program.
type Kind uint8

// The kinds of ops. To cut an op is to remove it and give its users a Filler.
const (
	Compute  Kind = iota // is cut
	Input                // goes with its last user
	Constant             // goes with its last user, or is cut once the rest is small
	Glue                 // a tuple or a terminator: the format maintains it
	Symbol               // a function or global: goes with all that refers to it
)

// Mark is what the user and the error say about an op. Marks survive rewrites.
type Mark uint8

// The marks.
const (
	Suspect Mark = 1 << iota // the error points at it
	Named                    // the error also gives its opcode, so its constant operands matter
	Pinned                   // it is never removed
	Alluded                  // its name is among the words around the error
	Related                  // its dialect, its shape or its element type is
)

// Matters holds the marks that are more than a guess.
const Matters = Suspect | Named | Pinned

// An Op is an instruction, operation or statement.
type Op struct {
	Code     string
	Operands []int // values
	Results  []int // values
	Regions  []int // those that it holds or calls
	Region   int   // the one that holds it
	// Follows is the op without which this one cannot exist, as a start for its
	// done, or None.
	Follows int
	Kind    Kind
	Mark    Mark
	// Steers says that the op drives a loop, which might never end without it.
	Steers bool
}

// A Value is a result of an op or an argument of a region.
type Value struct {
	Type   string // empty if unknown
	Op     int    // None for an argument
	Region int
	// IsBuffer says that it refers to memory, which its users may read and write.
	IsBuffer bool
}

// A Region is a computation, a function body or a nested body.
type Region struct {
	Ops   []int
	Users []int // the ops that hold or call it
	// Depth is 0 for an entry or a function body. Outside functions it counts the
	// enclosing symbols instead.
	Depth      int
	Promotable bool // it can become the whole program
	Inlinable  bool // it can replace a user
	Closed     bool // its ops may not use values from the region around it
}

// A Change is a set of edits, made in the order of the fields.
type Change struct {
	// Promote, unless empty, holds the one region that becomes the whole program.
	Promote []int
	// Inline replaces ops by one of their regions.
	Inline []Site
	// Forward replaces the uses of values. A replacement may be replaced in turn.
	Forward map[int]int
	// Cut removes ops. Their users get a Filler, and values that lose their last
	// user become results, since a compiler drops dead code before it meets a bug.
	Cut    []int
	Filler Filler
}

// A Site is an op and one of its regions.
type Site struct{ Op, Region int }

// Filler is what stands in for a value that was cut.
type Filler uint8

// The fillers. Each keeps some bugs and loses others.
const (
	AsInput    Filler = iota // a new argument
	AsConstant               // zeros or ones
)

// Twins is implemented by programs that can tell identical ops.
type Twins interface {
	// Identities returns, for each op, a string that is equal for ops that differ
	// only in their names and operands. It is empty for ops that must not merge.
	Identities() []string
}

// Recordable is implemented by programs whose arguments the oracle supplies. The values
// of one run can then be recorded, so that a wrong result keeps its data while ops go.
type Recordable interface {
	// Origins returns, for each argument of the entry, the value of the loaded
	// program's graph that it stands for, or None. Origins survive all edits.
	Origins() []int
	// Expose returns the loaded program with more results, and the values that they
	// are, in order: every array of its entry, arguments too, and nothing else.
	Expose() (reduce.Text, []int)
}
