package regress

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestGrepMatchesAsGoDoes(t *testing.T) {
	lines := []string{"", "12 Spills", "no spills", "a\tb", "a b", "x.y (z)", `back\slash`, "-flag", "a]b", "a-b", "f32[4]", "atb", "n", "naïve", "a_b", "$1", "a^b"}
	for _, pattern := range []string{
		`\d+ Spills`, `(?i)\d+ SPILLS`, `^a\sb$`, `a\tb`, `\bspills\b`, `x\.y \(z\)`, `k\\s`, `-flag`, `a[\]\-]b`, `(?:no|12) .*?s`, `f32\[\d\]`,
		`^\S+$`, `^\w+$`, `a\Wb`, `^[^a]`, `^\D+$`, `\Ano`, `z\)\z`, `l{2}`, `ï`, `\$1`, `a[\^_]b`, `[\\/]s`, `(?s)a.b`, `(?P<n>12)`, `a ??b`, `a[-^]b`, `(?:ll)+s`, `l{2,}s`,
	} {
		grep := exec.Command("grep", "-E", "-e", extended(pattern))
		grep.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
		got, err := grep.Output()
		want := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !regexp.MustCompile(pattern).MatchString(line) })
		if string(got) != strings.Join(want, "\n")+"\n" {
			t.Errorf("%s, as %s, finds %q and not %q (%v)", pattern, extended(pattern), got, want, err)
		}
	}
}
