package oracle

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// heavyModules take long to import, and are known to start no device when they do.
var heavyModules = []string{
	"numpy", "scipy", "ml_dtypes", "pandas", "jax", "flax", "optax", "equinox", "haiku", "chex", "tensorflow", "keras", "tf_keras", "torch",
}

var importLine = regexp.MustCompile(`(?m)^[ \t]*(?:import[ \t]+([\w., \t]+)|from[ \t]+(\w+))`)

// heavyImports returns what a warm parent should load for a script.
func heavyImports(script string) []string {
	var imported []string
	for _, m := range importLine.FindAllStringSubmatch(script, -1) {
		imported = append(imported, strings.FieldsFunc(m[1]+m[2], func(r rune) bool { return strings.ContainsRune("., \t", r) })...)
	}
	// The frameworks load numpy anyway, so scripts with and without it share a parent.
	heavy := slices.DeleteFunc(slices.Clone(heavyModules), func(module string) bool { return !slices.Contains(imported, module) })
	if strings.Contains(script, "torch.compile") {
		heavy = append(heavy, "torch._dynamo", "torch._inductor.compile_fx") // torch loads these late
	}
	if len(heavy) > 1 && heavy[0] == "numpy" {
		return heavy[1:]
	}
	return heavy
}

// asPython returns the python oracle for a command of the form `python FILE ARGS`.
func (s Spec) asPython() Spec {
	if s.Kind != Command || s.Format != "python" || !pythons.MatchString(filepath.Base(s.Args[0])) {
		return s
	}
	rest := slices.DeleteFunc(slices.Clone(s.Args[1:]), func(arg string) bool { return arg == "-u" })
	if interpreter, err := s.findProgram(s.Args[0]); err == nil && len(rest) > 0 && rest[0] == placeholder {
		s.Kind, s.Python, s.Args = Python, interpreter, s.Args[slices.Index(s.Args, placeholder)+1:]
	}
	return s
}

func (r *run) python() invocation {
	mode := "run"
	switch {
	case r.Step == stepVerify:
		mode = "eager"
	case r.Step == stepMain && r.Spec.Compare:
		mode = "compare"
	}
	args := append([]string{r.Spec.Python, r.script("run_python.py"), "--step", mode}, r.Spec.tolerances("--rtol", "--atol")...)
	if r.DisablePass != "" {
		args = append(args, "--disable-pass", r.DisablePass)
	}
	return invocation{args: slices.Concat(args, []string{r.Spec.name()}, r.args()), forkable: true}
}
