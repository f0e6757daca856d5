package oracle

import (
	"slices"
	"strings"
)

func (r *run) iree() (invocation, error) {
	if _, err := r.Spec.findProgram("iree-compile"); err != nil {
		return invocation{}, err
	}
	device := r.platform(r.place.Platform)
	if device == "rocm" && !slices.ContainsFunc(r.args(), func(flag string) bool { return strings.Contains(flag, "-target") }) {
		if r.Spec.Device != "auto" {
			return invocation{}, setupError("IREE needs the AMD GPU's architecture", "add, for example, --oracle-arg=--iree-rocm-target=gfx942")
		}
		device = "cpu"
	}
	args := []string{r.Spec.Python, r.script("run_iree.py"), "--step", r.runnerStep(), "--device", device}
	return invocation{args: r.withFlagsAndFile(args)}, nil
}
