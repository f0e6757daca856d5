package text

import (
	"regexp"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/reduce"
)

func TestReduction(t *testing.T) {
	hay := strings.Repeat("hay and straw\n", 500)
	for name, test := range map[string]struct {
		in   reduce.Input
		want string
	}{
		"lines, then tokens":       {reduce.Input{Text: hay + "call(a, needle);\n" + hay}, " needle\n"},
		"no last newline":          {reduce.Input{Text: hay + "needle"}, "needle"},
		"bytes that are not UTF-8": {reduce.Input{Text: "\xff\xfe\nneedle \xe9\n"}, "needle\n"},
		"kept lines stay whole":    {reduce.Input{Text: "// RUN: a b\n" + hay + "needle\n", Keep: regexp.MustCompile("RUN")}, "// RUN: a b\nneedle\n"},
	} {
		t.Run(name, func(t *testing.T) {
			p, passes, err := Load(test.in)
			if err != nil || formattest.Text(p) != test.in.Text {
				t.Fatalf("the input does not print back: %v", err)
			}
			result, calls := formattest.Search(t, p, passes, formattest.Containing("needle"))
			if got := formattest.Text(result); got != test.want || calls > 40 {
				t.Errorf("%q after %d calls, want %q", got, calls, test.want)
			}
		})
	}
}
