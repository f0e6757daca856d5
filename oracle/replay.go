package oracle

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/reduce"
)

// Replay returns shell commands, free of opreduce, that show the failure of a
// candidate saved at path. For the xla oracle they hold a script.
func (o *Oracle) Replay(c reduce.Candidate, path string) string {
	r, obs := &run{request: o.request(c)}, cmp.Or(o.last, o.first)
	spec, path := r.Spec, shell.Path(path)
	var steps []string
	for _, script := range spec.Require {
		steps = append(steps, spec.bindScript(script, path))
	}
	add := func(command string) { steps = append(steps, strings.TrimSpace(shell.Join(c.Env...)+" "+command)) }
	if r.Spec.Device == "auto" && obs.GPU != "" {
		r.Spec.Device = cmp.Or(obs.note("device"), o.pool.gpus.Platform, "cuda")
	}
	switch spec.Kind {
	case Command:
		args := spec.bind(r.args(), path)
		if spec.tool() == string(RunHLOModule) {
			args = append(args, r.hloModuleFlags(args)...)
		}
		add(shell.Join(args...))
	case Test:
		script := spec.Args[0]
		if !strings.Contains(script, "/") && tools.IsFile(filepath.Join(spec.Dir, script)) {
			script = "./" + script
		}
		if source, _ := os.ReadFile(filepath.Join(spec.Dir, script)); bytes.Contains(source, []byte(spec.base())) {
			// It reads the input by name, as C-Reduce's tests do.
			add(fmt.Sprintf(`(d=$(mktemp -d) && cp %s "$d"/%s && cd "$d" && %s)`, shell.Quote(path), shell.Quote(spec.name()),
				shell.Join(slices.Concat([]string{spec.absolute(script)}, spec.Args[1:], []string{spec.name()})...)))
		} else {
			add(shell.Join(slices.Concat([]string{script}, spec.Args[1:], []string{path})...))
		}
	case RunHLOModule:
		add(shell.Join(r.hloModuleCommand(string(RunHLOModule), path)...))
	case Python:
		add(shell.Join(append([]string{shortest(spec.Python), path}, r.args()...)...))
	case IREE:
		renamer := strings.NewReplacer(" "+shell.Quote(spec.name())+" ", " "+shell.Quote(path)+" ", "@"+DataDir(spec.name()), "@"+DataDir(path))
		for _, command := range obs.Notes["command"] {
			if command == "" {
				break
			}
			add(renamer.Replace(command))
		}
	case XLA:
		add(shell.Join(shortest(spec.Python), "-", path) + " <<'EOF'\n" + o.xlaScript(r, obs) + "EOF")
	}
	return strings.Join(steps, " && ")
}

// shortest returns a program's bare name if the shell would find the same file.
func shortest(program string) string {
	if found, err := exec.LookPath(filepath.Base(program)); err == nil && found == program {
		return filepath.Base(program)
	}
	return program
}

//go:embed replay_xla.tmpl
var xlaScriptSource string

var xlaScript = template.Must(template.New("").Parse(xlaScriptSource))

func (o *Oracle) xlaScript(r *run, obs *observation) string {
	stage := obs.note("stage")
	var script strings.Builder
	// A builder cannot fail, and the template is tested.
	_ = xlaScript.Execute(&script, map[string]any{
		"HLO": r.Spec.Format == "hlo", "Stub": obs.note("stub"), "Platform": cmp.Or(obs.note("device"), "cpu"),
		"Flags": cmp.Or(obs.note("flags"), "[]"), "Reference": obs.note("reference"), "Main": obs.note("main"),
		"Partitions": obs.note("partitions"), "Replicas": obs.note("replicas"), "Data": len(r.Candidate.Files) > 0,
		"Run": stage == "run" || stage == "reference", "Compare": r.Spec.Compare,
		"Tolerance": obs.note("tolerance"), "Shardy": obs.note("partitioner") != "", "LAPACK": obs.note("kernels") != "",
	})
	return script.String()
}
