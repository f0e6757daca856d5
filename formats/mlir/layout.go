package mlir

import (
	"opreduce/formats/mlir/internal/ir"
)

// indenter lays a file out as MLIR prints it: an op to a line, two spaces to a
// level, and no comments.
type indenter struct {
	mend     bool
	breaches int
}

func layout(f *ir.File, mend bool) int {
	n := &indenter{mend: mend}
	for i, op := range f.Top() {
		space := "\n"
		if i == 0 {
			space = ""
		}
		n.op(op, space, "\n")
	}
	n.set(&f.Root.Close, "\n")
	return n.breaches
}

func (n *indenter) set(text *string, to string) {
	if *text != to {
		if n.breaches++; n.mend {
			*text = to
		}
	}
}

func (n *indenter) op(op *ir.Op, space, line string) {
	n.set(&op.Space, space)
	if op.Role != ir.Metadata {
		n.tokens(op.Tokens, line)
	}
}

func (n *indenter) tokens(tokens []ir.Token, line string) {
	for i := range tokens {
		t := &tokens[i]
		if t.Space != "" {
			n.set(&t.Space, " ")
		}
		n.set(&t.Text, ir.OneLine(t.Text))
		if t.Group != nil && len(t.Group.Tokens) > 0 {
			n.set(&t.Group.Tokens[0].Space, "")
			n.tokens(t.Group.Tokens, line)
			n.set(&t.Group.Close, t.Group.Close[len(t.Group.Close)-1:])
		}
		if t.Region != nil {
			n.region(t.Region, line)
		}
	}
}

func (n *indenter) region(r *ir.Region, line string) {
	inner := line + "  "
	for _, b := range r.Blocks {
		if b.Label != nil {
			n.set(&b.Label[0].Space, line)
			n.tokens(b.Label[1:], line)
		}
		for _, op := range b.Ops {
			n.op(op, inner, inner)
		}
	}
	n.set(&r.Close, line+"}")
}
