package bisect

import (
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/formats"
	"opreduce/input"
	"opreduce/internal/tools"
	"opreduce/job"
	"opreduce/oracle"
)

// A family is a compiler, as a package index has it.
type family struct {
	name string
	// sign is in a script that uses it.
	sign *regexp.Regexp
	// distributions are the builds of it. The one that the user has is taken, or else the first.
	distributions []string
	// twins have the same version numbers, and companions are what opreduce's helpers import.
	twins, companions []string
}

func importOf(modules string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*(?:from|import)[ \t]+(?:[\w. \t]+,[ \t]*)*(?:` + modules + `)\b`)
}

// A script may use several. One that uses IREE or Triton also uses a framework, so those come first.
var families = []family{
	{"iree", importOf(`iree`), []string{"iree-base-compiler"}, []string{"iree-base-runtime"}, []string{"numpy", "ml-dtypes"}},
	{"triton", importOf(`triton`), []string{"triton"}, nil, []string{"numpy", "setuptools"}},
	{"torch", importOf(`torch|torchvision`), []string{"torch"}, nil, []string{"numpy", "setuptools"}},
	{"tensorflow", importOf(`tensorflow|tf_keras`), []string{"tensorflow", "tensorflow-cpu"}, nil, nil},
	{"jax", importOf(`jax|flax|optax|equinox|haiku`), []string{"jax"}, nil, nil},
}

// A subject is the package whose releases are searched.
type subject struct {
	family
	distribution string
	extras       string // as in [cuda13]
}

var (
	packageName = regexp.MustCompile(`^([A-Za-z0-9][\w.-]*)(\[[\w,-]+\])?$`)
	gpuPlugin   = regexp.MustCompile(`^jax-((?:cuda|rocm)\d+)-pjrt$`)
	// These are released together with a family's own distribution, and cannot be changed alone.
	otherNames = map[string]string{"pytorch": "torch", "jaxlib": "jax", "iree-base-runtime": "iree"}
)

const ownBuildAdvice = "For a compiler that you build yourself, use `git bisect run` with `opreduce check`; docs/handover.md has a recipe"

// chooseSubject reads --package. If that is empty, the input and its command decide.
func chooseSubject(given string, in *input.Input, spec oracle.Spec, installed map[string]string) (subject, error) {
	if given == "" {
		if given = guessFamily(in, spec); given == "" {
			return subject{}, job.UsageError("cannot tell whether the bug is in JAX, TensorFlow, IREE, PyTorch or Triton; name the package with --package.\n" + ownBuildAdvice)
		}
	}
	m := packageName.FindStringSubmatch(strings.ToLower(given))
	s := subject{distribution: strings.ReplaceAll(m[1], "_", "-"), extras: m[2]}
	for _, f := range families {
		switch {
		case f.name == s.distribution || f.name == otherNames[s.distribution]:
			own := slices.IndexFunc(f.distributions, func(name string) bool { return installed[name] != "" })
			s.family, s.distribution = f, f.distributions[max(own, 0)]
		case slices.Contains(f.distributions, s.distribution):
			s.family = f
		}
	}
	return s, nil
}

func guessFamily(in *input.Input, spec oracle.Spec) string {
	if spec.Format = string(in.Format); spec.Kind == "" {
		if kinds := spec.Suitable(in.Text); kinds != nil {
			spec.Kind = kinds[0]
		}
	}
	switch {
	case in.Format == formats.Python:
		if i := slices.IndexFunc(families, func(f family) bool { return f.sign.MatchString(in.Text) }); i >= 0 {
			return families[i].name
		}
	case spec.Kind == oracle.Triton:
		return "triton"
	case spec.Kind == oracle.XLA:
		return "jax"
	case spec.Kind == oracle.IREE, spec.Kind == oracle.Command && strings.HasPrefix(filepath.Base(spec.Args[tools.Position(spec.Args)]), "iree-"):
		return "iree"
	}
	return ""
}

// useGPU asks for the GPU plugin that the user has. JAX is the one framework that comes without.
func (s *subject) useGPU(installed map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(installed)) {
		if m := gpuPlugin.FindStringSubmatch(name); m != nil && s.name == "jax" && s.extras == "" {
			s.extras = "[" + m[1] + "]"
		}
	}
}

func (s subject) requirements(version string) []string {
	list := []string{s.distribution + s.extras + "==" + version}
	for _, twin := range s.twins {
		list = append(list, twin+"=="+version)
	}
	if s.name == "jax" { // Some releases have no jaxlib of their own number, and the oldest do not ask for one.
		list = append(list, "jaxlib<="+version)
	}
	return append(list, s.companions...)
}

//go:embed distributions.py
var distributionsSource string

// distributions returns the versions of what an interpreter has installed, or of what holds a module.
func distributions(ctx context.Context, python string, module ...string) (versions map[string]string) {
	cmd := command(ctx, python, append([]string{"-c", distributionsSource}, module...)...)
	cmd.Dir = "/" // the user's files must not pass for packages
	listing, _ := tools.Output(cmd)
	_ = json.Unmarshal([]byte(listing), &versions) // then nothing is known to be installed
	return versions
}
