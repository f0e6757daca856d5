// Package formats turns a repro into a program and passes for package reduce.
package formats

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"opreduce/formats/hlo"
	"opreduce/formats/internal/graph"
	"opreduce/formats/internal/source"
	"opreduce/formats/mlir"
	"opreduce/formats/python"
	"opreduce/formats/text"
	"opreduce/reduce"
)

// A Format is a language of repros.
type Format string

// The formats. Text serves any file.
const (
	HLO    Format = "hlo"
	MLIR   Format = "mlir"
	Python Format = "python"
	Text   Format = "text"
)

// A SyntaxError says where a file stops being of its format.
type SyntaxError = source.Error

// The first of these to occur decides, since a script may hold a module in a string.
var signs = []struct {
	format  Format
	pattern *regexp.Regexp
}{
	{HLO, regexp.MustCompile(`(?m)^\s*(?:HloModule\s+[\w%]|ENTRY\s+%?[\w.-]+\s*[({]|(?:ROOT\s+)?%?[\w.-]+ = \w+\[[\d,]*\]\S* parameter\(\d)`)},
	{MLIR, regexp.MustCompile(`(?m)^\s*(?:(?:builtin\.)?module\s*(?:@|\{|attributes)|[a-z_]\w*\.[\w.]+\s+(?:private |public )?@|` +
		`(?:%[\w$.:, %-]+ = )?"\w+\.[\w.]+"\(|%[\w$.:-]+ = [a-z_]\w*\.[a-z][\w.]*(?:\s|\(%)|#\w+ = (?:affine_map<|loc\())`)},
	{Python, regexp.MustCompile(`(?m)\A#!.*python|^(?:import [\w.]+(?: as \w+|, [\w., ]+)?\s*(?:#.*)?$|from [\w.]+ import |def \w+\(.*[:,(]$)`)},
}

var extensions = map[string]Format{".hlo": HLO, ".mlir": MLIR, ".stablehlo": MLIR, ".ttir": MLIR, ".ttgir": MLIR, ".py": Python}

// Detect returns a file's format, from its content or else its name.
func Detect(name, content string) Format {
	byName := extensions[filepath.Ext(name)]
	head := content[:min(len(content), 1<<16)]
	found, first := byName, len(head)
	for _, sign := range signs {
		at := sign.pattern.FindStringIndex(head)
		if at != nil && (at[0] < first || sign.format == Python && byName == Python) {
			found, first = sign.format, at[0]
		}
	}
	if found == "" {
		return Text
	}
	return found
}

// Load parses the input, and returns it with the passes that shrink it. A program
// that is also an io.Closer is to be closed after the reduction.
func Load(format Format, in reduce.Input) (reduce.Program, []reduce.Pass, error) {
	load := map[Format]func(reduce.Input) (reduce.Program, []reduce.Pass, error){
		HLO: hlo.Load, MLIR: mlir.Load, Python: python.Load, Text: text.Load,
	}[format]
	if load == nil {
		return nil, nil, fmt.Errorf("unknown format %q", format)
	}
	program, passes, err := load(in)
	if recordable, ok := program.(graph.Recordable); ok && (in.Clues.WrongResult && in.Probe != nil || len(in.Files) > 0) {
		return keepData(program, recordable, passes, in)
	}
	return program, passes, err
}

// Opcodes returns the distinct kinds of ops that compute something, sorted. It
// returns nil for Text, and for a script whose parsing helper has broken.
func Opcodes(p reduce.Program) []string {
	defer func() {
		switch r := recover().(type) {
		case nil, reduce.Abort:
		default:
			panic(r)
		}
	}()
	if wrapped, ok := p.(withData); ok {
		p = wrapped.program
	}
	var codes []string
	if p, ok := p.(graph.Program); ok {
		for _, op := range p.Graph().Ops {
			if op.Kind == graph.Compute && op.Code != "" {
				codes = append(codes, op.Code)
			}
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
