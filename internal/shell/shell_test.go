package shell

import (
	"os/exec"
	"testing"
)

func TestARealShellReadsItBack(t *testing.T) {
	for _, word := range []string{"", "plain", "a b", "it's", `"$(x)" \`, "--flag=a b", "A=*", "~", "x\ny", "größe"} {
		for _, script := range []string{
			"printf %s " + Join(word), Substitute("printf %s {}", "{}", word),
			Substitute(`printf %s "{}"`, "{}", word), Substitute(`: \"; printf %s '{}'`, "{}", word),
		} {
			if got, err := exec.Command("sh", "-c", script).Output(); err != nil || string(got) != word {
				t.Errorf("%s printed %q (%v)", script, got, err)
			}
		}
	}
}
