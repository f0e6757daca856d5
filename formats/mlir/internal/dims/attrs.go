package dims

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/formats/internal/source"
	"opreduce/formats/mlir/internal/ir"
)

// A numbers is an attribute that holds integers, in whichever way it is written:
// 1, [1, 2], array<i64: 1, 2> or dense<[1, 2]> : tensor<2xi64>. The zero value
// stands for an attribute that is absent.
type numbers struct {
	token *ir.Token
	name  string // empty if the token is the value
	list  []int
}

const numbersPattern = `-?\d+|\[[-\d, \[\]]*\]|array<i\d+(?::[-\d, ]*)?>|dense<[-\d, \[\]]*> : tensor<\d+xi64>`

var (
	namedNumbers = regexp.MustCompile(`(\w+) ?= ?(` + numbersPattern + `)`)
	bareNumbers  = regexp.MustCompile(`^(?:` + numbersPattern + `)$`)
	integer      = regexp.MustCompile(`-?\b\d+\b`)
)

func integers(text string) []int {
	text, _, _ = strings.Cut(text, " : tensor")
	list := []int{}
	for _, digits := range integer.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits)
		list = append(list, n)
	}
	return list
}

// attr finds the first of the named attributes, in a dictionary or in custom syntax.
func attr(op *ir.Op, names ...string) numbers {
	for i := range op.Tokens {
		t := &op.Tokens[i]
		if i > 1 && op.Tokens[i-1].Text == "=" && slices.Contains(names, op.Tokens[i-2].Text) {
			return numbersIn(t)
		}
		if !strings.Contains(t.Text, "=") {
			continue
		}
		for _, m := range namedNumbers.FindAllStringSubmatch(t.Text, -1) {
			if slices.Contains(names, m[1]) {
				return numbers{t, m[1], integers(m[2])}
			}
		}
	}
	return numbers{}
}

// numbersIn reads a token of custom syntax. A value in a list counts as negative.
func numbersIn(t *ir.Token) numbers {
	if bareNumbers.MatchString(t.Text) {
		return numbers{token: t, list: integers(t.Text)}
	}
	if t.Text != "[" {
		return numbers{}
	}
	n := numbers{token: t}
	for _, item := range t.Items() {
		number, err := strconv.Atoi(item[0].Text)
		if err != nil {
			number = -1
		}
		n.list = append(n.list, number)
	}
	return n
}

// one returns the only number, or the default.
func (n numbers) one(otherwise int) int {
	if len(n.list) == 1 {
		return n.list[0]
	}
	return otherwise
}

// at returns a number, or the default.
func (n numbers) at(i, otherwise int) int {
	if i < len(n.list) {
		return n.list[i]
	}
	return otherwise
}

// set writes other numbers in the same way.
func (n numbers) set(list []int) {
	switch {
	case n.token == nil || slices.Equal(list, n.list):
	case n.token.Group != nil:
		for i, item := range n.token.Items() {
			if i < len(list) && n.list[i] >= 0 {
				item[0].Text = strconv.Itoa(list[i])
			}
		}
	case n.name == "":
		n.token.Text = respell(n.token.Text, list)
	default:
		n.token.Text = namedNumbers.ReplaceAllStringFunc(n.token.Text, func(entry string) string {
			if m := namedNumbers.FindStringSubmatch(entry); m[1] == n.name {
				return n.name + " = " + respell(m[2], list)
			}
			return entry
		})
	}
}

func respell(old string, list []int) string {
	joined := source.JoinInts(list, ", ")
	switch old[0] {
	case '[':
		return "[" + joined + "]"
	case 'a':
		head, _, _ := strings.Cut(strings.TrimSuffix(old, ">"), ":")
		return strings.TrimSuffix(head+": "+joined, ": ") + ">"
	case 'd':
		return "dense<[" + joined + "]> : tensor<" + strconv.Itoa(len(list)) + "xi64>"
	}
	return joined
}
