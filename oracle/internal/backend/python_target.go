package backend

import (
	"context"
	_ "embed"
	"encoding/json"
	"strings"
	"text/template"

	"opreduce/internal/shell"
	"opreduce/oracle/internal/run"
)

// Configure finds the file that a target names, and the compiler that it is for.
func (python) Configure(_ context.Context, p *Plan, _ Site) (err error) {
	p.kernelScript = onlyLaunchesKernels(p.Candidate.Text.String())
	if p.Target, err = targetFile(p.Spec); err == nil && p.Target != "" && p.kernelScript {
		_, err = tritonTarget(p.Spec)
	}
	return err
}

//go:embed python_target.tmpl
var targetScriptSource string

var targetScript = template.Must(template.New("").Funcs(template.FuncMap{"module": embeddedModule}).Parse(targetScriptSource))

// replayForTarget runs a script with the same stand-in for jax.jit that the helper uses.
func replayForTarget(p Plan, out *run.Outcome, path string) string {
	command := shell.Join(append([]string{shortest(p.Python), "-", path}, p.args()...)...) + " <<'EOF'\n"
	if p.kernelScript {
		return command + kernelReplayScript(p) + "EOF"
	}
	var r xlaReplay
	_ = json.Unmarshal(out.Report.Replay, &r) // the helper reports its target before the script starts
	var script strings.Builder
	_ = targetScript.Execute(&script, r) // a builder cannot fail, and the template is tested
	return command + script.String() + "EOF"
}
