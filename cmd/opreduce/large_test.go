package main

import (
	"fmt"
	"io"
	"strings"
)

// Each generator writes a program of about n ops, among them a sine and a tanh.
type generator func(w io.Writer, n int)

func opAt(i, n int) string {
	if special, ok := map[int]string{n / 4: "sine", 3 * n / 4: "tanh"}[i]; ok {
		return special
	}
	return []string{"negate", "abs", "exponential"}[i%3]
}

// listOf joins n copies of a format, in which # stands for the number of the copy.
func listOf(format string, n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i+1))
	}
	return strings.Join(items, ", ")
}

func hloChain(w io.Writer, n int) {
	fmt.Fprint(w, "HloModule chain\n\nENTRY main {\n  x0 = f32[8] parameter(0)\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "  x%d = f32[8] %s(x%d)\n", i, opAt(i, n), i-1)
	}
	fmt.Fprint(w, "}\n")
}

// hloFusions is scheduled, and every fusion gives a result.
func hloFusions(w io.Writer, n int) {
	n /= 3
	fmt.Fprint(w, "HloModule m, is_scheduled=true\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "fused%d {\n  p = f32[8] parameter(0)\n  ROOT r = f32[8] %s(p)\n}\n", i, opAt(i, n))
	}
	fmt.Fprint(w, "ENTRY main {\n  x0 = f32[8] parameter(0)\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "  x%d = f32[8] fusion(x%d), kind=kLoop, calls=fused%d\n", i, i/2, i)
	}
	fmt.Fprintf(w, "  ROOT t = (%s) tuple(%s)\n}\n", listOf("f32[8]", n), listOf("x#", n))
}

// hloWideLoop has nearly all its ops in a loop with a long state.
func hloWideLoop(w io.Writer, n int) {
	n /= 2
	state := "(" + listOf("f32[8]", n) + ")"
	fmt.Fprintf(w, "HloModule m\nbody {\n  p = %s parameter(0)\n", state)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "  x%d = f32[8] get-tuple-element(p), index=%d\n  y%[1]d = f32[8] %[3]s(x%[1]d)\n", i, i-1, opAt(i, n))
	}
	fmt.Fprintf(w, `  ROOT t = %[1]s tuple(%[2]s)
}
condition {
  p = %[1]s parameter(0)
  ROOT c = pred[] constant(false)
}
ENTRY main {
  p = %[1]s parameter(0)
  ROOT w = %[1]s while(p), condition=condition, body=body
}
`, state, listOf("y#", n))
}

func mlirLongChain(w io.Writer, n int) {
	fmt.Fprint(w, "func.func @main(%0: tensor<8xf32>) -> tensor<8xf32> {\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "  %%%d = stablehlo.%s %%%d : tensor<8xf32>\n", i, opAt(i, n), i-1)
	}
	fmt.Fprintf(w, "  return %%%d : tensor<8xf32>\n}\n", n)
}

func mlirCalls(w io.Writer, n int) {
	n /= 4
	fmt.Fprint(w, "func.func @main(%0: tensor<8xf32>) -> tensor<8xf32> {\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "  %%%d = call @f%[1]d(%%%d) : (tensor<8xf32>) -> tensor<8xf32>\n", i, i-1)
	}
	fmt.Fprintf(w, "  return %%%d : tensor<8xf32>\n}\n", n)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "func.func private @f%d(%%x: tensor<8xf32>) -> tensor<8xf32> {\n"+
			"  %%0 = stablehlo.%s %%x : tensor<8xf32>\n  return %%0 : tensor<8xf32>\n}\n", i, opAt(i, n))
	}
}

// scriptChain needs no library to be installed, since the test only greps.
func scriptChain(library string) generator {
	return func(w io.Writer, n int) {
		fmt.Fprintf(w, "import %s as lib\n\n\ndef model(x0):\n", library)
		for i := 1; i <= n; i++ {
			fmt.Fprintf(w, "    x%d = lib.%s(x%d)\n", i, opAt(i, n), i-1)
		}
		fmt.Fprintf(w, "    return x%d\n\n\nmodel(lib.ones(8))\n", n)
	}
}

// Here n counts constants, each of which takes 10 MB of text.
const weightElements = 1_250_000

func hloWeights(w io.Writer, n int) {
	shape, data := fmt.Sprintf("f32[%d]", weightElements), strings.Repeat("0.1234, ", weightElements-1)+"1"
	fmt.Fprintf(w, "ENTRY main {\n  x = %s parameter(0)\n  s = %[1]s sine(x)\n  a0 = %[1]s tanh(s)\n", shape)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(w, "  c%d = %s constant({%s})\n  a%[1]d = %[2]s add(a%[4]d, c%[1]d)\n", i, shape, data, i-1)
	}
	fmt.Fprint(w, "}\n")
}

// mlirWeights keeps half of its constants as resources.
func mlirWeights(w io.Writer, n int) {
	data := strings.Repeat("3F80A1B2", weightElements)
	fmt.Fprintf(w, "!t = tensor<%dxf32>\nfunc.func @main(%%0: !t) -> !t {\n", weightElements)
	fmt.Fprintf(w, "  %%1 = stablehlo.sine %%0 : !t\n  %%a0 = stablehlo.tanh %%1 : !t\n")
	for i := 1; i <= n; i++ {
		literal := fmt.Sprintf("dense_resource<w%d>", i)
		if i > n/2 {
			literal = `dense<"0x` + data + `">`
		}
		fmt.Fprintf(w, "  %%c%d = stablehlo.constant %s : !t\n  %%a%[1]d = stablehlo.add %%a%[3]d, %%c%[1]d : !t\n", i, literal, i-1)
	}
	fmt.Fprintf(w, "  return %%a%d : !t\n}\n{-# dialect_resources: { builtin: {\n", n)
	for i := 1; i <= n/2; i++ {
		fmt.Fprintf(w, "%sw%d: \"0x04000000%s\"\n", ","[:min(i-1, 1)], i, data)
	}
	fmt.Fprint(w, "} } #-}\n")
}
