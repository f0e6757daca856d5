package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"opreduce/internal/tools"
	"opreduce/oracle"
)

func (inv *invocation) doctor(c *cli.Context) error {
	f := &flagReader{Context: c}
	spec := oracle.Spec{Python: f.python()}
	if f.err != nil {
		return f.err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	row := func(name, found, advice string) {
		fmt.Fprintf(table, "%s\t%s\n", name, cmp.Or(found, "not found: "+advice))
	}
	packages := tools.Packages(spec.Python)
	if packages != nil {
		row("Python", packages["python"]+" at "+spec.Python, "")
	} else {
		row("Python", "", "install Python 3.9 or later, or pass --python")
	}
	row("jaxlib", packages["jaxlib"], "`pip install jax` gives the xla oracle, for HLO and StableHLO")
	row("TensorFlow", packages["tensorflow"], "`pip install tensorflow`, if your scripts use it")
	row("IREE", spec.Version("iree-compile"), "`pip install iree-base-compiler iree-base-runtime` gives the iree oracle")
	runner, _ := exec.LookPath("run_hlo_module")
	row("run_hlo_module", runner, "build //xla/tools:run_hlo_module; the xla oracle does without")
	if opt := tools.MLIROpt(); opt != "" {
		row("mlir-opt", spec.Version(opt)+" at "+opt, "")
	} else {
		row("mlir-opt", "", "optional; Debian has mlir-19-tools, and any -opt tool can follow --")
	}
	gpus, driver := oracle.GPUs()
	row("GPUs", strings.Join(gpus, "\n\t"), "candidates run on the CPU (looked with nvidia-smi and rocminfo)")
	if driver != "" {
		row("Driver", driver, "")
	}
	return stdoutError(table.Flush())
}
