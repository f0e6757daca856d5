package python_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"opreduce/formats/internal/formattest"
	"opreduce/formats/internal/source"
	"opreduce/formats/python"
	"opreduce/internal/testenv"
	"opreduce/reduce"
)

// chain returns a script whose n ops each feed the next, with two rare ones far apart.
func chain(n int) string {
	var script strings.Builder
	script.WriteString("import tensorflow as tf\n\n\ndef net(t0):\n")
	for i := 1; i <= n; i++ {
		op := []string{"tf.sin(t%d)", "t%d * 2.5", "tf.reverse(t%d, axis=[0])"}[i%3]
		if rare, ok := map[int]string{n / 3: "tf.math.lgamma(t%d)", 2 * n / 3: "tf.math.digamma(t%d)"}[i]; ok {
			op = rare
		}
		fmt.Fprintf(&script, "    t%d = "+op+"\n", i, i-1)
	}
	fmt.Fprintf(&script, "    return t%d\n\n\ntf.function(net, jit_compile=True)(tf.zeros([8, 8]))\n", n)
	return script.String()
}

var showsChainBug = formattest.Containing("lgamma(", "digamma(", "jit_compile=True")

const reducedChain = `import tensorflow as tf


def model(x):
    return tf.math.digamma(tf.math.lgamma(x))


tf.function(model, jit_compile=True)(tf.ones([]))
`

func TestDistantOpsAreJoinedInFewCalls(t *testing.T) {
	t.Parallel()
	p, passes := load(t, reduce.Input{Text: chain(600)})
	got, calls := search(t, p, passes, showsChainBug)
	if !strings.Contains(got, "lgamma(") || strings.Count(got, "tf.") > 4 || calls > 60 {
		t.Errorf("%d calls gave\n%s", calls, got)
	}
}

func TestCluesSaveCalls(t *testing.T) {
	t.Parallel()
	clues := reduce.Clues{Message: "in {{node Lgamma}}", Places: []reduce.Place{{Line: 404}, {Line: 608}}}
	p, passes := load(t, reduce.Input{Text: chain(600), Clues: clues})
	if got, calls := search(t, p, passes, showsChainBug); got != reducedChain || calls > 20 {
		t.Errorf("%d calls gave\n%s", calls, got)
	}
}

func TestKeep(t *testing.T) {
	t.Parallel()
	script := chain(30) + "print('done')\n"
	p, passes := load(t, reduce.Input{Text: script, Keep: regexp.MustCompile(`lgamma|done`)})
	got, _ := search(t, p, passes, formattest.Containing("digamma("))
	if !formattest.Containing("lgamma(", "done")(got) || strings.Contains(got, "sin") {
		t.Errorf("got\n%s", got)
	}
}

func TestAScriptWithoutTensors(t *testing.T) {
	t.Parallel()
	shows := failsWith(t, "ZeroDivisionError")
	p, passes := load(t, recorded(t, `"""An inventory."""
import json

TAX = 0.19


class Store:
    def __init__(self, name):
        self.name, self.prices = name, {}

    def average(self, tag):
        chosen = self.prices.get(tag, [])
        return sum(chosen) * (1 + TAX) / len(chosen)


def main():
    store = Store("north")
    store.prices.update(json.loads('{"x": [2.5, 4]}'))
    tags = ["y", "x"]
    while tags:
        print(store.average(tags.pop()))


if __name__ == "__main__":
    main()
`))
	got, calls := search(t, p, passes, shows)
	if source.Tokens(got) > 12 || calls > 80 {
		t.Errorf("%d calls gave\n%s", calls, got)
	}
	p, passes = load(t, recorded(t, got))
	if again, _ := search(t, p, passes, shows); again != got {
		t.Errorf("reducing\n%s\nagain gave\n%s", got, again)
	}
}

func TestATestThatReadsComments(t *testing.T) {
	t.Parallel()
	p, passes := load(t, reduce.Input{Text: "a = 1\nb = 2  # here\nc = 3\n"})
	if got, _ := search(t, p, passes, formattest.Containing("# here")); code(got) != "b = 2  # here" {
		t.Errorf("got\n%s", got)
	}
}

func TestHugeListsAreSharedUntilTheyGo(t *testing.T) {
	t.Parallel()
	list := "[" + strings.Repeat("[1.5, -2e3],\n", 20_000) + "]"
	script := "weights = " + list + "\nprint(weights)\nprint('other')\n"
	p, passes := load(t, reduce.Input{Text: script})
	if formattest.Text(p) != script {
		t.Error("the loaded program is not the input")
	}
	if got, _ := search(t, p, passes, formattest.Containing(list)); len(got) > len(list)+10 {
		t.Errorf("%d bytes are left around the list", len(got)-len(list))
	}
	if got, _ := search(t, p, passes, formattest.Containing("other")); len(got) > 20 {
		t.Errorf("%d bytes are left", len(got))
	}
}

func TestAHugeListInAStringStaysAsItIs(t *testing.T) {
	t.Parallel()
	literal := "dense<[" + strings.Repeat("1.5, ", 20_000) + "2.5]>"
	p, passes := load(t, reduce.Input{Text: "print('other')  # it's unused\nprint('''a 'b' " + literal + "''')\n"})
	if got, _ := search(t, p, passes, formattest.Containing(literal)); strings.Contains(got, "other") {
		t.Errorf("nothing was removed from %.40q", got)
	}
}

func TestLoadErrors(t *testing.T) {
	t.Parallel()
	_, _, err := python.Load(reduce.Input{Text: "a = 1\nb = (]\n", Python: testenv.Venv(t, "python")})
	if syntax := (*source.Error)(nil); !errors.As(err, &syntax) || syntax.Line != 2 || syntax.Column != 6 {
		t.Errorf("a syntax error gave %v", err)
	}
	for _, interpreter := range []string{"/no/such/python", "false"} {
		if _, _, err := python.Load(reduce.Input{Text: "a = 1\n", Python: interpreter}); err == nil || !strings.Contains(err.Error(), "Python 3.9") {
			t.Errorf("the interpreter %s gave %v", interpreter, err)
		}
	}
}

func TestOpsAreCountedAsInTheCases(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"py-jax-complex-iota-abort", "py-tf-compress-broadcast", "py-tf-int8-abs-wrong", "py-tf-qr-mask"} {
		c := testenv.LoadCase(t, name)
		for file, want := range map[string]int{c.Input: c.InputOps, c.Best: c.BestOps} {
			if p, _ := load(t, reduce.Input{Text: testenv.Read(t, file)}); p.Size().Ops != want {
				t.Errorf("%s has %d ops, want %d", file, p.Size().Ops, want)
			}
		}
	}
}

// No pass may fail on what another has left, whatever the oracle accepts.
func TestRandomEditsCompose(t *testing.T) {
	for _, name := range []string{"py-jax-int4-dot", "py-keras-masked-rfft", "py-tf-int8-abs-wrong"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := reduce.Input{Text: testenv.Read(t, testenv.LoadCase(t, name).Input)}
			if strings.Contains(name, "jax") {
				in = recorded(t, in.Text)
			}
			in.Clues.WrongResult = strings.Contains(name, "wrong")
			p, passes := load(t, in)
			random, made := rand.New(rand.NewPCG(1, 2)), 0
			// The passes before it would flatten the script, and leave the others little to do.
			passes = passes[slices.IndexFunc(passes, func(pass reduce.Pass) bool { return pass.Name == "unused code" }):]
			for range 200 {
				edits := passes[random.IntN(len(passes))].List(p, random.IntN(2))
				if edits == nil || len(edits.Weights) == 0 {
					continue
				}
				chosen := random.Perm(len(edits.Weights))[:min(len(edits.Weights), 3)]
				slices.Sort(chosen)
				if next := edits.Apply(chosen); next != nil {
					p, made = next, made+1
				}
			}
			if made < 10 {
				t.Errorf("only %d edits were made", made)
			}
		})
	}
}

func TestChainOfAnUnknownLibrary(t *testing.T) {
	script := "import lib\n\nx0 = lib.ones(8)\n"
	for i := 1; i <= 300; i++ {
		script += fmt.Sprintf("x%d = lib.%s(x%d)\n", i, cmp.Or(map[int]string{70: "sin", 220: "tanh"}[i], "abs"), i-1)
	}
	p, passes := load(t, reduce.Input{Text: script + "print(x300)\n"})
	got, calls := search(t, p, passes, formattest.Containing("sin(", "tanh("))
	if strings.Contains(got, "abs") || calls > 60 {
		t.Errorf("%d calls gave\n%s", calls, got)
	}
}

func TestFloatCounterStays(t *testing.T) {
	t.Parallel()
	p, passes := load(t, recorded(t, `import jax
import jax.numpy as jnp

def net(p):
    return jax.lax.while_loop(lambda s: s[0] < 9, lambda s: (s[0] + 1, jnp.cos(s[1])), (jnp.bfloat16(0), p))

jax.jit(net)(jnp.ones(3))
`))
	if got, _ := search(t, p, passes, formattest.Containing("while_loop(lambda", "< 9, lambda")); !strings.Contains(got, "+ 1") {
		t.Errorf("the loop has lost its step:\n%s", got)
	}
}

func TestBranchesGoManyAtATime(t *testing.T) {
	for name, form := range map[string]struct{ head, branch string }{
		"elif":  {"if x < 0:\n    pass\n", "elif x == %d:\n    math.%s(x)\n"},
		"match": {"match x:\n", "    case %d:\n        math.%s(x)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script := "import math\nx = int(input())\n" + form.head
			for i := range 200 {
				script += fmt.Sprintf(form.branch, i, cmp.Or(map[int]string{130: "cos"}[i], "sin"))
			}
			p, passes := load(t, reduce.Input{Text: script})
			got, calls := search(t, p, passes, formattest.Containing("cos("))
			if strings.Contains(got, ":") || calls > 40 {
				t.Errorf("%d calls gave\n%s", calls, got)
			}
		})
	}
}
