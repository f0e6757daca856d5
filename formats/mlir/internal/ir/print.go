package ir

import "strings"

type printer struct {
	strings.Builder
	shallow bool // regions are left empty
}

// String prints the file.
func (f *File) String() string {
	var p printer
	p.region(f.Root)
	return p.String()
}

// Text prints the op without the ops that it holds.
func (op *Op) Text() string {
	p := printer{shallow: true}
	p.WriteString(op.Head)
	p.tokens(op.Tokens)
	return p.String()
}

// Text prints tokens on one line.
func Text(tokens []Token) string {
	if len(tokens) == 1 && tokens[0].Group == nil {
		return OneLine(tokens[0].Text)
	}
	p := printer{shallow: true}
	p.tokens(tokens)
	return strings.TrimSpace(OneLine(p.String()))
}

func (p *printer) region(r *Region) {
	for _, b := range r.Blocks {
		p.tokens(b.Label)
		for _, op := range b.Ops {
			p.WriteString(op.Space)
			p.WriteString(op.Head)
			p.tokens(op.Tokens)
		}
	}
	p.WriteString(r.Close)
}

func (p *printer) tokens(tokens []Token) {
	for i := range tokens {
		t := &tokens[i]
		p.WriteString(t.Space)
		p.WriteString(t.Text)
		switch {
		case t.Group != nil:
			p.tokens(t.Group.Tokens)
			p.WriteString(t.Group.Close)
		case t.Region != nil && p.shallow:
			p.WriteByte('}')
		case t.Region != nil:
			p.region(t.Region)
		}
	}
}
