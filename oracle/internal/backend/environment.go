package backend

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/oracle/internal/run"
)

var frameworkSetting = regexp.MustCompile(`^(XLA|JAX|TF|IREE|KERAS|TORCH\w*|PYTORCH|TRITON|NVIDIA_TF32)_`)

// importEnv returns the variables that must be set before a framework is imported.
func (p Plan) importEnv() []string {
	// A worker has these too, though a launcher such as ssh passes no variables on.
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool { return !frameworkSetting.MatchString(setting) })
	if p.Device == "cpu" || p.Target != "" {
		env = append(env, "JAX_PLATFORMS=cpu", "CUDA_VISIBLE_DEVICES=", "ROCR_VISIBLE_DEVICES=")
	}
	return env
}

func (p Plan) env() (env []string) {
	if !p.Symbolize {
		env = append(env, "LLVM_DISABLE_SYMBOLIZATION=1")
	}
	// The run has a folder of its own, but imports the user's modules from where they are.
	var folders []string
	if p.Format == "python" {
		folders = append(folders, filepath.Dir(p.File))
	}
	for _, folder := range filepath.SplitList(os.Getenv("PYTHONPATH")) {
		folders = append(folders, run.Absolute(p.Dir, folder))
	}
	if folders != nil {
		env = append(env, "PYTHONPATH="+strings.Join(folders, string(os.PathListSeparator)))
	}
	if dir := run.ToolDir(p.Python); p.OnBaseline && dir != "" && !For(p.Spec).Traits(p.Spec).UsersOwn {
		env = append(env, "PATH="+dir+string(os.PathListSeparator)+os.Getenv("PATH")) // for its own iree-compile
	}
	if p.SharesGPU {
		env = append(env, growingGPUMemory()...)
	}
	return env
}

// growingGPUMemory stops JAX and TensorFlow from taking most of a GPU's memory up
// front, unless the user has chosen for them.
func growingGPUMemory() (env []string) {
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
