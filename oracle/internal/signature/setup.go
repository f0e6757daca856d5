package signature

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A setUpRule is one kind of failure of the set-up: no edit of the program cures it, so
// reducing it would give an empty program. Each wording has a line in testdata. Earlier rules win.
type setUpRule struct {
	advice   string
	wordings []*regexp.Regexp
	isMisfit bool
}

func setUp(advice string, wordings ...string) setUpRule {
	r := setUpRule{advice: advice}
	for _, wording := range wordings {
		r.wordings = append(r.wordings, regexp.MustCompile(wording))
	}
	return r
}

// misfit is setUp for a program or a command that does not suit the tool.
func misfit(advice string, wordings ...string) setUpRule {
	r := setUp(advice, wordings...)
	r.isMisfit = true
	return r
}

const (
	gpuLibrary = `(?:cu(?:da|dart|dnn|blas|sparse|solver|fft|rand|pti)|nv(?:rtc|jitlink)|nccl|rccl|amdhip|hip(?:blas|sparse|solver|fft)|roc(?:blas|solver|fft)|miopen|hsa-runtime)`
	cannotLoad = `(?:could ?n[o']t|can ?n[o']t|unable to|failed to) (?:load|locate|find|open|dlopen)`
)

// gpuSetUp is for the layers between a framework and the GPU.
var gpuSetUp = []setUpRule{
	setUp("XLA needs ptxas to compile for an NVIDIA GPU; run `pip install nvidia-cuda-nvcc`",
		`No PTX compilation provider`,
		`(?i)(?:`+cannotLoad+`|failed to launch|couldn't (?:invoke|get)) (?:a suitable version of )?(?:ptxas|nvlink)`),
	setUp("the installed ptxas does not support that GPU; use an older CUDA for an old GPU (CUDA 13 has dropped V100 and P100), or a newer one for a new GPU",
		`ptxas too old|ptxas does not support CC`,
		`is not defined for option 'gpu-name'|invalid value for --gpu-architecture|Unsupported gpu architecture`,
		`newer than toolkit|may need newer version of nvJitLink`,
		`Unsupported \.version|\.version [\d.]+ does not support \.target`),
	setUp("the compiler's device library is missing; install CUDA's nvcc package or ROCm's device libraries, or point XLA_FLAGS=--xla_gpu_cuda_data_dir at CUDA",
		`libdevice\S* (?:was )?(?:not found|is required)|Can't find libdevice`,
		`bitcode module .*not found|cannot find ROCm device library|unable to find ld\.lld`),
	setUp("the driver does not fit this CUDA or ROCm; update the driver, or install the framework's build for an older one",
		`driver (?:on your system )?is too old|driver version is insufficient|(?i:insufficient_?driver)`,
		`(?i)unsupported_?ptx_?version|PTX was compiled with an unsupported toolchain`,
		`(?i)system_?driver_?mismatch|unsupported display driver|driver/library version mismatch|does not match DSO version`,
		`forward compatibility was attempted|COMPAT_NOT_SUPPORTED_ON_DEVICE|requires a newer (?:CUDA )?driver`,
		`device kernel image is invalid|CUDA_ERROR_INVALID_IMAGE`),
	setUp("this build has no code for that GPU; install a build for its architecture, or compile for the GPU that runs it",
		`no kernel image is available|(?i:no_?binary_?for_?gpu)|Unable to find code object`,
		`invalid device function|(?:cuda|hip)ErrorInvalidDeviceFunction|HSA_STATUS_ERROR_INVALID_ISA`,
		`hipErrorSharedObjectInitFailed|shared object initialization failed`,
		`'cuModuleLoadData\(.*\)' failed with|'cuLaunchKernel\(.*\)' failed with 'CUDA_ERROR_INVALID_HANDLE'`, // of TensorFlow's own kernels
		`rocBLAS error: (?:Cannot read|Could not (?:load|initialize))`,
		`is not a recognized processor|too old to be supported by the triton|is not compatible with the current PyTorch|unsupported AMDGPU version`),
	setUp("cuDNN is missing, of another version than the framework needs, or out of memory; install the version that the framework names",
		`Loaded runtime CuDNN library|cuDNN version incompatibility`,
		`DNN library (?:initialization failed|is not found)|cuDNN failed to initialize|dnn(?:_support)? != nullptr`,
		`CUDNN_STATUS_(?:NOT_INITIALIZED|\w*VERSION_MISMATCH|SUBLIBRARY_LOADING_FAILED)`),
	setUp("NCCL is missing or of another version; install the one that the framework names",
		`Unable to load NCCL|NCCL (?:runtime )?library .*not available|NCCL version is .* but`,
		`(?:doesn't have|without|not compiled with) NCCL|NCCL support is not available`),
	setUp("NCCL cannot connect the GPUs; run the command with NCCL_DEBUG=INFO to see why",
		`nccl(?:CommInit\w*|GetUniqueId)\(.*failed: (?:unhandled|internal|remote)|unhandled system error|Duplicate GPU detected`),
	setUp("install ROCm, so that libamdhip64.so is on the library path, or choose another platform with --device",
		`HIP runtime library .* not available`),
	setUp("install the Vulkan loader and a driver (Debian: libvulkan1 and mesa-vulkan-drivers), or choose another platform with --device",
		`Vulkan loader library not found`,
		`\[vk(?:CreateInstance|EnumeratePhysicalDevices)\] VK_ERROR|VK_ERROR_(?:INCOMPATIBLE_DRIVER|\w+_NOT_PRESENT)`,
		`Vulkan driver has no physical devices|does not satisfy the Vulkan [\d.]+ baseline`),
	setUp("the module was compiled for another device than the one that runs it; make --iree-hal-target-device and --device agree",
		"HAL device `.*` not found or unavailable|no executable loader registered"),
	setUp("the tool cannot use that platform here; choose another with --device, or only compile with --target h100, and see `opreduce doctor`",
		`Unable to initialize backend|Unknown backend|[Cc]ould not find registered platform|Could not find compiler for platform|no driver '`,
		`driver library .* not available|Found no NVIDIA driver|not compiled with CUDA|\b0 active drivers|(?i:stub.library)`,
		`no (?:CUDA|ROCm)-capable device|No (?:CUDA|HIP) GPUs are available|No visible GPU devices|no supported devices found|no compatible (?:CUDA|HIP) devices|CUDA_ERROR_NO_DEVICE|(?:cuda|hip)ErrorNoDevice`,
		`(?:Vulkan|HIP|CUDA) device (?:path|id|with UUID) \S+ not found|invalid device ordinal|but available devices are`,
		`CUDA driver initialization failed|incorrectly set up environment|system not yet initialized|CUDA_ERROR_SYSTEM_NOT_READY|Unexpected error from (?:cuda|hip)GetDeviceCount`,
		`\b(?:cuInit|hipInit|cuCtxCreate|cuDevicePrimaryCtxRetain|vkCreateDevice)\b`,
		`Could not satisfy (?:explicit )?device specification|device:GPU:\d+ unknown device`,
		`uncorrectable ECC error|is/are busy or unavailable`),
	setUp("a GPU library is missing or of another version; install the one that the framework names, and check LD_LIBRARY_PATH",
		`(?i)`+cannotLoad+` (?:(?:dynamic )?library |any of )?['"{]?(?:lib|-l|symbol )`+gpuLibrary,
		`(?i)`+cannotLoad+` (?:the )?`+gpuLibrary+`(?:\w*\.|$| librar| driver| runtime)`,
		`(?i)lib`+gpuLibrary+`\S* (?:cannot (?:open|found)|(?:is )?not found|undefined symbol)|`+gpuLibrary+` library was not found`,
		`(?i)undefined symbol: _*(?:(?-i:cu[A-Z])|`+gpuLibrary+`)|outdated `+gpuLibrary+` installation`),
	setUp("a GPU library cannot start; check that its version fits the others, and that the GPU has free memory",
		`(?i)(?:blas|blasLt|solverDn|sparse|dnn|miopen)Create\(|(?:failed to|could not) create `+gpuLibrary+` handle`,
		`(?i)`+gpuLibrary+` has not been initialized`),
}

// toolSetUp is for the tool, its command and its files.
var toolSetUp = []setUpRule{
	setUp("activate the environment that has the module, or pass --python",
		`ModuleNotFoundError|ImportError`,
		`Cannot find a working triton installation`),
	misfit("the custom call has no kernel here. A dump for a GPU needs --device cuda; a kernel of your own needs your own command after --",
		`No FFI handler registered|[Nn]o registered implementation for|[Cc]ustom call target .* (?:not|isn't) (?:found|implemented)`),
	misfit("XLA's interpreter, the default reference of run_hlo_module, lacks this custom call; "+
		"give run_hlo_module --reference_platform=CPU, or --reference_platform= to run without a reference",
		`Custom call target '.*' was not registered|unhandled HLO ops for HloEvaluator: custom-call`),
	misfit("the tool was told to expect a protocol buffer, and opreduce gives it text; use --input_format=hlo",
		`Failed to parse input as HLO protobuf`),
	misfit("correct the command's flags",
		`Unknown command line argument|[Uu]nknown flags?\b|No such compile option|unrecognized (?:option|arguments)|does not refer to a registered pass|^[Uu]sage: `),
	misfit("the tool does not know that dialect; give a command that does, after --",
		"Dialect `.*' not found|created with unregistered dialect|parsed with an unregistered dialect|^error: [#!]\"\\w+\"<\"|"+
			"unregistered dialect .* not allowed|is unknown \\(tried|requires dialect|dialect '.*' is unknown"),
	setUp("a file or program is missing; check the paths in the command",
		`No such file or directory|FileNotFoundError|: not found$|command not found|error while loading shared libraries`,
		`InvalidCxxCompiler|Failed to find C compiler`),
	setUp("parts of the installation are of different versions; install them together",
		`(?:PJRT API|bytecode|module) version mismatch|Mismatched PJRT plugin|jaxlib (?:is )?version .* (?:requires|incompatible)`,
		`signature mismatch between module and source|required (?:import|module) \S+ not (?:found|registered)`,
		"symbol lookup error|version `\\w+_[\\d.]+' not found"),
	misfit("the module was dumped by another version of XLA; use its before_optimizations dump, or that version",
		`Could not convert JSON string to proto.*no such field`),
	misfit("keep one module in the file, with a function named @main",
		`MLIR module must have a main function`),
	misfit("the inputs do not fit the function; give iree-compile as --require, and iree-run-module with inputs of your own after --",
		`invalid tensor specification|input\d+ shape (?:dimension \d+|rank) mismatch|binary hex element count mismatch`),
	setUp("free some space, or point TMPDIR at another disk",
		`No space left on device`),
}

// generatedCode matches a library that Inductor built from the program. If that does not
// link, the compiler is at fault.
var generatedCode = regexp.MustCompile(`(?:torchinductor\S*|/c[a-z2-7]{40,}[\w.]*)\.so: undefined symbol`)

// Advice says what to do if this is a failure of the set-up, and is "" otherwise.
func (s Signature) Advice() string {
	if s.Details["activity"] == importing {
		return "the time ran out while Python was importing its libraries; raise --timeout"
	}
	lines := strings.Split(s.Message, "\n")
	installed := slices.DeleteFunc(slices.Clone(lines), generatedCode.MatchString)
	return cmp.Or(adviceFor(gpuSetUp, lines...), adviceFor(toolSetUp, installed...), adviceFor(setUpGrammar, installed...))
}

// CanBeOutage reports whether this is a failure of the set-up that can come and go by itself.
// That a program or a flag does not suit the tool is not one.
func (s Signature) CanBeOutage() bool {
	advice := s.Advice()
	return advice != "" && !slices.ContainsFunc(toolSetUp, func(r setUpRule) bool { return r.isMisfit && r.advice == advice })
}

// carriesOn matches a line that says how the run does without something.
var carriesOn = regexp.MustCompile(`(?i)fall(?:s|ing)? ?back|will (?:not )?(?:be )?use|\b(?:warn(?:ing)?|skipping|disabl(?:ed|ing)|ignoring|using|running on)\b`)

func blamesGPUSetUp(line string) bool {
	return adviceFor(gpuSetUp, line) != "" || adviceFor(setUpGrammar, line) != "" && !carriesOn.MatchString(line)
}

// setUpLines returns the lines of an error that blame the GPU's set-up. The cause is
// the first that is named, and the telling one may be a later one.
func (l *log) setUpLines(f finding) []string {
	if f.sources == nil || f.onDevice {
		return nil
	}
	const nearby = 6
	lines := slices.Clone(l.lines[f.last():min(l.body(f.last()), f.last()+nearby)])
	return slices.DeleteFunc(lines, func(line string) bool { return isWarning(line) || !blamesGPUSetUp(line) })
}

func adviceFor(rules []setUpRule, lines ...string) string {
	for _, r := range rules {
		for _, wording := range r.wordings {
			if slices.ContainsFunc(lines, wording.MatchString) {
				return r.advice
			}
		}
	}
	return ""
}
