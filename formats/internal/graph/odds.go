package graph

import (
	"regexp"
	"strings"

	"opreduce/formats/internal/source"
)

// Compilers are tested most on what programs do most. These ops and types are in nearly every
// model, so a bug that is left is seldom theirs alone. The names are spelled as by className.
var (
	plainOps = source.Set(`add addf addi sub subf subi subtract mul mulf muli multiply div divf divi divide truediv realdiv
		neg negf negate negative abs absf max maximum maximumf maxnumf maxsi min minimum minimumf minnumf minsi clamp clip
		exp exponential log sqrt rsqrt square pow power integerpow tanh logistic sigmoid relu gelu silu erf sin sine cos cosine
		and andi or ori xor xori not compare cmpf cmpi lt le gt ge eq ne equal less greater select selectn where
		reshape view unsqueeze squeeze expanddims expand broadcast broadcastindim broadcastto transpose permute t slice
		concatenate concat cat copy clone bitcast convert convertelementtype cast astype to indexcast empty fill dim
		load store alloc apply call listconstruct`)
	commonOps  = source.Set(`dot dotgeneral matmul mm bmm linear einsum reduce reducesum reducemax reducemean sum mean softmax iota arange pad fusion generic for`)
	plainTypes = source.Set(`f32 bf16 s32 s64 u32 pred i1 i32 i64 si32 si64 ui32 index float32 bfloat16 int32 int64 uint32 bool
		tensor memref jax numpy tensorflow torch vtensor int float list none str token`)
)

// How many times the odds of an op grow with each sign.
const (
	forCommonOp, forOtherOp = 3, 10
	forOddType              = 4
	forAllusion, forRelated = 8, 4
)

// A typeForm is a type without its sizes.
type typeForm struct {
	text string
	odd  []string // its element types that are not plain, and its marks of dynamic and long axes
}

type typeForms map[string]typeForm

var (
	sizesAndLayouts = regexp.MustCompile(`\b(\d+x)+|\[[\d, ]*\]|\{[^}]*\}|\b\d+\b`)
	typeWord        = regexp.MustCompile(`\?x?|<=|\w+`)
	// Compilers tile and split only long axes, so those reach code that others do not.
	longAxis = regexp.MustCompile(`[<x[, ]\d{5}`)
)

func (known typeForms) of(typ string) typeForm {
	form, ok := known[typ]
	if !ok {
		form.text = sizesAndLayouts.ReplaceAllString(typ, "")
		if longAxis.MatchString(typ) {
			form.text += " long"
		}
		for _, word := range typeWord.FindAllString(strings.ToLower(form.text), -1) {
			if !plainTypes[word] {
				form.odd = append(form.odd, word)
			}
		}
		known[typ] = form
	}
	return form
}

// Odds guesses for each op how likely it is to be at the heart of the bug, on no fixed scale.
//
// The ops of one opcode and the same element types share their odds, so a rare op has more than
// a frequent one. The first gets half of them, since any one of such ops may show the bug.
func (g *Graph) Odds() []float64 {
	odds, types := make([]float64, len(g.Ops)), typeForms{}
	met, repeats := map[string]float64{}, map[string]bool{}
	for i, op := range g.Ops {
		if op.Kind != Compute {
			continue
		}
		family, exact, isOdd := op.Code, op.Code, false
		for _, values := range [][]int{op.Operands, op.Results} {
			for _, v := range values[:min(len(values), 4)] {
				form := types.of(g.Values[v].Type)
				if exact += g.Values[v].Type; !strings.Contains(family, form.text) {
					family += " " + form.text
				}
				isOdd = isOdd || form.odd != nil
			}
		}
		odds[i] = oddsOfCode(op.Code) * times(isOdd, forOddType) * times(op.Mark&Alluded != 0, forAllusion) * times(op.Mark&Related != 0, forRelated)
		if repeats[exact] {
			odds[i] /= 4 // only its neighbours or attributes could matter
		}
		met[family]++
		odds[i], repeats[exact] = odds[i]/(met[family]*(met[family]+1)), true
	}
	return odds
}

func oddsOfCode(code string) float64 {
	_, name := splitCode(code)
	switch name = separators.Replace(strings.ToLower(name)); {
	case plainOps[name]:
		return 1
	case commonOps[name]:
		return forCommonOp
	}
	return forOtherOp
}

func times(holds bool, factor float64) float64 {
	if holds {
		return factor
	}
	return 1
}
