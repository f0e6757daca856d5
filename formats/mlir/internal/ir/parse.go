package ir

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/source"
)

// maxResults bounds the N of %x:N, which would otherwise let a few bytes take all memory.
const maxResults = 1 << 16

type parser struct {
	scanner
	pos          int
	depth        int
	ops, results int
	stack        []Token // of the ops and groups being read
}

// Parse reads a text, and links its values and symbols. An error is a *source.Error.
func Parse(text string) (f *File, err error) {
	defer source.Catch(&err)
	p := &parser{scanner: scanner{text}}
	root := p.region(nil)
	if p.pos < len(text) {
		source.Fail(text, p.pos, "this brace closes nothing")
	}
	f = &File{root}
	linkSymbols(f)
	linkValues(f, p.ops)
	inferTypes(f)
	return f, nil
}

// take returns the text up to end, and moves there.
func (p *parser) take(end int) string {
	text := p.text[p.pos:end]
	p.pos = end
	return text
}

// region reads blocks up to a closing brace or the end of the text.
func (p *parser) region(owner *Op) *Region {
	r := &Region{Owner: owner}
	b := &Block{Region: r}
	r.Blocks = []*Block{b}
	for {
		space := p.take(p.skipUntil(p.pos, owner == nil))
		switch c := p.at(p.pos); {
		case p.pos == len(p.text) || c == '}':
			r.Close = space
			return r
		case c == '^' && owner != nil:
			if b.Label != nil || b.Ops != nil {
				b = &Block{Region: r}
				r.Blocks = append(r.Blocks, b)
			}
			b.Label = p.label(owner, space)
		default:
			b.Ops = append(b.Ops, p.op(b, space))
		}
	}
}

func (p *parser) label(owner *Op, space string) []Token {
	if !p.startsLabel(p.pos) {
		source.Fail(p.text, p.pos, "expected a colon after the block's name")
	}
	label := []Token{p.token(owner, space)}
	for label[len(label)-1].Text != ":" {
		label = append(label, p.token(owner, p.take(p.skip(p.pos))))
	}
	return label
}

func (p *parser) op(b *Block, space string) *Op {
	op := &Op{Space: space, Block: b, Start: p.pos}
	p.ops++
	top := b.Region.Owner == nil
	switch c := p.at(p.pos); {
	case top && p.has(p.pos, splitMarker):
		op.Role, op.Tokens = Split, []Token{{Text: p.take(p.lineEnd(p.pos))}}
		return op
	case top && p.has(p.pos, "{-#"):
		length := strings.Index(p.text[p.pos:], "#-}")
		if length < len("{-#") {
			source.Fail(p.text, p.pos, "the metadata block is not closed")
		}
		op.Role, op.Tokens = Metadata, []Token{{Text: p.take(p.pos + length + len("#-}"))}}
		return op
	case top && (c == '#' || c == '!'):
		op.Role = Alias
	case c == '%':
		p.head(op)
	}
	space = p.take(p.skip(p.pos))
	if op.Role != Alias && !isLetter(p.at(p.pos)) && !p.isGenericOp(p.pos) || p.has(p.pos, "loc(") {
		source.Fail(p.text, p.pos, "expected the name of an op")
	}
	base := len(p.stack)
	for {
		t := p.token(op, space)
		p.stack = append(p.stack, t)
		next := p.skipUntil(p.pos, top)
		if p.ends(op, p.stack[base:], p.text[p.pos:next], next) {
			break
		}
		space = p.take(next)
	}
	op.Tokens, op.End = p.pop(base), p.pos
	op.Name, _, _ = strings.Cut(strings.Trim(op.Tokens[0].Text, `"`), "<")
	return op
}

func (p *parser) pop(base int) []Token {
	tokens := slices.Clone(p.stack[base:])
	p.stack = p.stack[:base]
	return tokens
}

func (p *parser) head(op *Op) {
	end := p.headEnd(p.pos)
	if end < 0 {
		source.Fail(p.text, p.pos, "expected an equals sign after the results")
	}
	op.Head = p.take(end)
	for item := range strings.SplitSeq(OneLine(op.Head[:len(op.Head)-1]), ",") {
		name, count, isPack := strings.Cut(item, ":")
		if name = strings.TrimSpace(name); !isPack {
			op.Results = append(op.Results, &Value{Name: name, Op: op})
			continue
		}
		n, err := strconv.Atoi(strings.TrimSpace(count))
		if p.results += n; err != nil || n < 1 || n > maxResults || p.results > maxResults+len(p.text) {
			source.Fail(p.text, op.Start, "bad number of results")
		}
		for i := range n {
			op.Results = append(op.Results, &Value{Name: name + "#" + strconv.Itoa(i), Op: op})
		}
	}
}

func (p *parser) token(op *Op, space string) Token {
	c := p.at(p.pos)
	switch {
	case p.pos == len(p.text):
		source.Fail(p.text, p.pos, "the text ends early")
	case c == ')' || c == ']' || c == '}':
		source.Fail(p.text, p.pos, "%q closes nothing", c)
	case !source.IsOpener(p.text, p.pos):
		return Token{Space: space, Text: p.take(p.tokenEnd(p.pos))}
	}
	isRegion := c == '{' && op.Role == Operation && p.opensRegion(p.pos)
	if !isRegion {
		if end := p.plainEnd(p.pos); end >= 0 {
			return Token{Space: space, Text: p.take(end)}
		}
	}
	start := p.pos
	t := Token{Space: space, Text: p.take(p.pos + 1)}
	if c == '<' && p.at(p.pos) != '%' {
		return t
	}
	p.depth++
	p.checkNesting(start, p.depth)
	if isRegion {
		t.Region = p.region(op)
		op.Regions = append(op.Regions, t.Region)
		t.Region.Close += p.closer(start)
	} else {
		t.Group = p.group(op, start)
	}
	p.depth--
	return t
}

func (p *parser) group(op *Op, start int) *Group {
	base := len(p.stack)
	for {
		space := p.take(p.skip(p.pos))
		if p.pos == len(p.text) || p.at(p.pos) == closerOf(p.text[start]) {
			return &Group{Tokens: p.pop(base), Close: space + p.closer(start)}
		}
		t := p.token(op, space)
		p.stack = append(p.stack, t)
	}
}

func (p *parser) closer(start int) string {
	if p.pos == len(p.text) {
		source.Fail(p.text, start, "%q is not closed", p.text[start])
	}
	return p.take(p.pos + 1)
}
