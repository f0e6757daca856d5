package oracle

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/oracle/internal/proc"
)

// commonEnv is the part of the environment that a warm parent shares with its children.
func (r *run) commonEnv() []string {
	env := append(slices.Concat(os.Environ(), r.Inherited),
		"PYTHONUNBUFFERED=1",        // an abort loses what is buffered
		"PYTHONDONTWRITEBYTECODE=1", // nothing is written beside the user's modules
		"PYTHONFAULTHANDLER=1")      // tells silent crashes apart
	if dir := toolDir(r.Spec.Python); dir != "" {
		env = append(env, "PATH="+os.Getenv("PATH")+string(os.PathListSeparator)+dir)
	}
	if r.Spec.Device == "cpu" {
		env = append(env, "JAX_PLATFORMS=cpu", "CUDA_VISIBLE_DEVICES=", "ROCR_VISIBLE_DEVICES=")
	}
	return env
}

var frameworkSetting = regexp.MustCompile(`^(XLA|JAX|TF|IREE|KERAS)_`)

func frameworkEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool { return !frameworkSetting.MatchString(setting) })
}

// environment returns a run's variables. Of two settings of one, the later counts.
func (r *run) environment() []string {
	env := append(r.commonEnv(), "TMPDIR="+r.folder.Temp, "PWD="+r.folder.Work,
		proc.ScratchVariable+"="+r.folder.Path, "OPREDUCE_OUT="+r.folder.Out)
	if !r.Symbolize {
		env = append(env, "LLVM_DISABLE_SYMBOLIZATION=1")
	}
	if path := r.pythonPath(); path != "" {
		env = append(env, "PYTHONPATH="+path)
	}
	if len(r.place.own) > 0 && r.Spec.Device != "cpu" {
		env = append(env, r.place.selection(r.Pinned)...)
	}
	if r.Frugal {
		env = append(env, frugalEnv()...)
	}
	if r.Warm {
		env = append(env, r.WarmEnv...)
	}
	return append(env, r.Candidate.Env...)
}

// pythonPath lets a script import its siblings from where they are.
func (r *run) pythonPath() string {
	var dirs []string
	if r.Spec.Format == "python" {
		dirs = append(dirs, filepath.Dir(r.Spec.File))
	}
	for _, dir := range filepath.SplitList(os.Getenv("PYTHONPATH")) {
		dirs = append(dirs, r.Spec.absolute(dir))
	}
	return strings.Join(dirs, string(os.PathListSeparator))
}

func (p placement) selection(pinned bool) []string {
	if pinned {
		return []string{p.Select(p.own)}
	}
	if p.narrowed {
		return []string{p.Select(p.Devices)}
	}
	return nil
}

// frugalEnv stops JAX and TensorFlow from taking most of a GPU's memory up front,
// unless the user has chosen for them.
func frugalEnv() (env []string) {
	isSet := func(name string) bool { return os.Getenv(name) != "" }
	if !slices.ContainsFunc([]string{
		"XLA_PYTHON_CLIENT_PREALLOCATE", "XLA_PYTHON_CLIENT_MEM_FRACTION", "XLA_CLIENT_MEM_FRACTION", "XLA_PYTHON_CLIENT_ALLOCATOR",
	}, isSet) {
		env = append(env, "XLA_PYTHON_CLIENT_PREALLOCATE=false")
	}
	if !isSet("TF_FORCE_GPU_ALLOW_GROWTH") {
		env = append(env, "TF_FORCE_GPU_ALLOW_GROWTH=true")
	}
	return env
}
