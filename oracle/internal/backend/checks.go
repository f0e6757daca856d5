package backend

import (
	"slices"

	"opreduce/internal/tools"
	"opreduce/oracle/internal/run"
)

// jaxlib holds a module in memory many times over.
const largestForJAXLib = 64 << 20

const xlaVerifier = "XLA's verifier"

// stockChecks are for a tool that has no verifier of its own. optFlags go to mlir-opt.
func stockChecks(p Plan, optFlags []string) (checks []Check) {
	if checks = tritonChecks(p); checks != nil {
		return checks
	}
	if p.IsModule() && p.Candidate.Text.Len() <= largestForJAXLib {
		checks = append(checks, jaxlibCheck)
	}
	if opt := tools.MLIROpt(); p.Format == "mlir" && opt != "" {
		checks = append(checks, optCheck(opt, optFlags)) // jaxlib lacks most of the upstream dialects
	}
	return checks
}

var jaxlibCheck = Check{Name: xlaVerifier, Command: func(p Plan) run.Command {
	args := []string{"--step", "verify", "--format", p.Format, p.path()}
	return run.Command{Helper: "run_xla.py", Args: args, Warm: true, Imports: xlaImports(p.Format == "mlir")}
}}

// optCheck has a tool like mlir-opt read the candidate, and run no pass.
func optCheck(opt string, flags []string) Check {
	return Check{Name: "the MLIR verifier", Command: func(p Plan) run.Command {
		return program(slices.Concat(p.settings(), []string{opt}, flags, []string{p.path(), "-o", "/dev/null"})...)
	}}
}
