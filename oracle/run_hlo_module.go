package oracle

import (
	"regexp"
	"slices"
	"strings"
)

var scheduled = regexp.MustCompile(`\bis_scheduled\s*=\s*true`)

func (r *run) runHLOModule() (invocation, error) {
	tool, err := r.Spec.findProgram(string(RunHLOModule))
	if err != nil {
		return invocation{}, err
	}
	return invocation{args: r.hloModuleCommand(tool, r.Spec.name())}, nil
}

func (r *run) hloModuleCommand(tool, file string) []string {
	args := append([]string{tool}, r.args()...)
	return slices.Concat(args, r.hloModuleFlags(args), []string{file})
}

// hloModuleFlags returns the flags that run_hlo_module needs and args do not give.
func (r *run) hloModuleFlags(args []string) (flags []string) {
	add := func(flag string) {
		name, _, _ := strings.Cut(flag, "=")
		if !slices.ContainsFunc(args, func(arg string) bool { return arg == name || strings.HasPrefix(arg, name+"=") }) {
			flags = append(flags, flag)
		}
	}
	add("--platform=" + map[string]string{"cpu": "CPU", "cuda": "CUDA", "rocm": "ROCM"}[r.platform(r.place.Platform)])
	head := ""
	if len(r.Candidate.Text) > 0 {
		head = r.Candidate.Text[0]
	}
	switch {
	case r.Spec.Format == "mlir":
		add("--input_format=stablehlo") // the default is the file's extension
	case !strings.HasSuffix(r.Spec.base(), ".hlo"):
		add("--input_format=hlo")
	}
	if r.Spec.Kind == RunHLOModule && scheduled.MatchString(head[:min(len(head), 1<<16)]) {
		add("--run_test_hlo_passes=false")
	}
	if r.Reference == "off" || r.Reference == "" && r.Spec.Kind == RunHLOModule && !r.Spec.Compare {
		add("--reference_platform=")
	}
	for _, flag := range r.Spec.tolerances("--rel_error_bound", "--abs_error_bound") {
		add(flag)
	}
	if r.DisablePass != "" {
		add("--xla_disable_hlo_passes=" + r.DisablePass)
	}
	return flags
}
