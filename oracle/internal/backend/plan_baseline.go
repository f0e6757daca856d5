package backend

import (
	"maps"
	"path/filepath"
	"strings"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/oracle/internal/run"
)

// BaselinePython returns the baseline if it is an interpreter, and "" if it is a command or there is none.
func (s Spec) BaselinePython() string {
	if len(s.Baseline) == 1 && tools.IsPython(s.Baseline[0]) {
		return s.Baseline[0]
	}
	return ""
}

// ForBaseline returns the plan that runs the same candidate on the baseline.
func (p Plan) ForBaseline() Plan {
	p.OnBaseline, p.Require, p.Libraries, p.AllImports = true, nil, nil, false
	if python := p.BaselinePython(); python != "" {
		p.Python = python
		return p
	}
	p.Kind, p.Args, p.Candidate.Command, p.Fixed = "command", p.Baseline, nil, nil
	p.Spec, p.Compare = p.withPlaceholders(), false
	return p
}

// baselineResult starts the names of the files in which a helper saves its results for another to compare.
const baselineResult = "baseline."

// WithResultsOf gives a run the results that the baseline's run has saved, as data files.
func (p Plan) WithResultsOf(baseline *run.Outcome) Plan {
	files := map[string][]byte{}
	maps.Copy(files, p.Candidate.Files)
	for name, data := range baseline.Files {
		if strings.HasPrefix(name, baselineResult) {
			files[name] = data
		}
	}
	p.Candidate.Files = files
	return p
}

// comparisonArgs tell any helper what to look for in results, and what to hold them against.
func (p Plan) comparisonArgs() (args []string) {
	if p.Plain {
		args = append(args, "--plain")
	}
	if p.NaN && p.Step == Main {
		args = append(args, "--nan")
	}
	switch {
	case !p.AgainstBaseline || !p.Compare || p.Step != Main:
	case p.OnBaseline:
		args = append(args, "--baseline=is")
	default:
		args = append(args, "--baseline=has")
	}
	return args
}

// ReplayOnBaseline is Replay for the baseline, whose outcome it is given.
func (p Plan) ReplayOnBaseline(out *run.Outcome, path string) string {
	there := p.ForBaseline()
	commands := there.Replay(out, path)
	if dir := run.ToolDir(there.Python); dir != "" && For(there.Spec) == (iree{}) {
		return "(PATH=" + shell.Quote(dir) + `:"$PATH"; ` + commands + ")"
	}
	return commands
}

// BaselineInstalled is Installed for a plan whose interpreter is the baseline's. An iree-compile
// that is merely on the path does not do, since that is the one under test.
func (p Plan) BaselineInstalled() error {
	if dir := run.ToolDir(p.Python); For(p.Spec) == (iree{}) && !tools.IsFile(filepath.Join(dir, ireeCompile)) {
		return run.Missing(dir+" has no "+ireeCompile, "run `pip install iree-base-compiler iree-base-runtime`, with the versions that work")
	}
	return For(p.Spec).Installed(p.Spec)
}
