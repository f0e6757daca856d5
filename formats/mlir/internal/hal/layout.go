package hal

import (
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/mlir/internal/ir"
)

// LayoutName is the name of the attribute that holds a pipeline layout.
const LayoutName = "#hal.pipeline.layout"

const plainBinding = "<storage_buffer>"

// A Layout is a pipeline layout.
type Layout struct {
	Constants int
	Bindings  []string
	others    []string
}

// layoutIn reads the layout that an op states, or returns nil.
func layoutIn(op *ir.Op, f *ir.File) *Layout {
	clause := op.Clause("layout")
	if clause == nil || len(ir.Inner(clause.Text)) != 1 {
		return nil
	}
	name := ir.Inner(clause.Text)[0]
	text := name
	for _, alias := range f.Top() { // each part of a split file may define the name anew
		if alias.Role == ir.Alias && alias.Name == name && alias.Start < op.Start && len(alias.Tokens) == 3 {
			text = ir.OneLine(alias.Tokens[2].Text)
		}
	}
	if text = strings.TrimPrefix(text, LayoutName); !isEnclosed(text, "<", ">") || !strings.Contains(text, "bindings") {
		return nil
	}
	l := &Layout{}
	for _, entry := range ir.Inner(text) {
		switch key, value := ir.Entry(entry); key {
		case "constants":
			l.Constants, _ = strconv.Atoi(value)
		case "bindings":
			if !isEnclosed(value, "[", "]") {
				return nil
			}
			l.Bindings = ir.Inner(value)
		case "flags":
			l.others = append(l.others, entry)
		default:
			return nil // an older release, which has sets of bindings
		}
	}
	const mostConstants = 1 << 12 // far more than any device takes
	if l.Constants < 0 || l.Constants > mostConstants {
		return nil
	}
	return l
}

func isEnclosed(text, opening, closing string) bool {
	return strings.HasPrefix(text, opening) && strings.HasSuffix(text, closing)
}

func (l *Layout) String() string {
	var entries []string
	if l.Constants > 0 {
		entries = append(entries, "constants = "+strconv.Itoa(l.Constants))
	}
	entries = append(entries, "bindings = ["+strings.Join(l.Bindings, ", ")+"]")
	return LayoutName + "<" + strings.Join(append(entries, l.others...), ", ") + ">"
}

// AddBinding declares one more binding, and returns its number.
func (l *Layout) AddBinding() int {
	l.Bindings = append(l.Bindings, plainBinding)
	return len(l.Bindings) - 1
}

// AddConstant declares one more constant, and returns its number.
func (l *Layout) AddConstant() int {
	l.Constants++
	return l.Constants - 1
}

// DropFlags makes every binding a plain buffer that can be read and written.
func (l *Layout) DropFlags() {
	l.Bindings, l.others = slices.Repeat([]string{plainBinding}, len(l.Bindings)), nil
}
