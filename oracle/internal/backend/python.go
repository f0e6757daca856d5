package backend

import (
	"slices"

	"opreduce/internal/frameworks"
	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/oracle/internal/run"
)

// python runs a script as its interpreter would, and can watch its compiled calls.
type python struct{}

func (python) Traits(s Spec) Traits {
	return Traits{
		RunsScript: true, Records: true, OptionalPasses: optionalPasses, ReadsXLAFlags: true, FirstFlag: len(s.Args),
		Targets: true, LongReplay: s.Target != "",
	}
}

func (python) Installed(s Spec) error { return s.pythonRuns() }

// Adopt takes a command of the form `python FILE ARGS`.
func (python) Adopt(s Spec) (Spec, bool) {
	if s.Format != "python" || !tools.IsPython(s.programName()) || tools.Position(s.Args) > 0 {
		return s, false
	}
	rest := slices.DeleteFunc(slices.Clone(s.Args[1:]), func(arg string) bool { return arg == "-u" })
	interpreter, err := s.find(s.program())
	if err != nil || len(rest) == 0 || rest[0] != Placeholder {
		return s, false
	}
	s.Python, s.Args = interpreter, s.Args[slices.Index(s.Args, Placeholder)+1:]
	return s, true
}

func (python) Imports(p Plan, _ bool) []string {
	return frameworks.HeavyImports(p.Candidate.Text.String())
}

func (python) Command(p Plan) run.Command {
	if p.Plain {
		return runScript(p, "eager")
	}
	if p.Step == Main && p.Compare {
		return runScript(p, "compare")
	}
	return runScript(p, "run")
}

func runScript(p Plan, step string) run.Command {
	args := append([]string{"--step", step}, p.tolerances("--rtol", "--atol")...)
	if step == "compare" {
		args = append(args, p.comparisonArgs()...)
	}
	if p.Budget != nil {
		args = append(args, "--measure")
	}
	if p.Step == Lower {
		args = append(args, map[bool]string{false: "--save=modules", true: "--save=arguments"}[p.Compare])
	}
	if target, err := tritonTarget(p.Spec); err == nil && p.kernelScript {
		args = append(args, "--triton-target="+asJSON(target))
	} else if p.Target != "" && p.Step != Verify {
		args = append(args, "--target="+p.Target)
	}
	if p.DisablePass != "" {
		args = append(args, "--disable-pass", p.DisablePass)
	}
	c := run.Command{Helper: "run_python.py", Args: slices.Concat(args, []string{p.path()}, p.args()), Warm: p.Warm, Imports: p.Imports}
	if p.AllImports {
		c.Libraries = append(slices.Clone(p.Libraries), "warm-up") // see fork_server.py
	}
	return c
}

// Checks needs no run of its own while comparing, which runs each call eagerly anyway.
// A baseline takes the place of an eager run, and one of a slow script could take far longer still.
func (python) Checks(p Plan) []Check {
	if p.Baseline != nil {
		return []Check{{Name: "on the baseline", Executes: true}}
	}
	if p.SlowerThan > 0 || p.kernelScript { // a Triton kernel has no eager mode
		return nil
	}
	check := Check{Name: "an eager run", Executes: true}
	if !p.Compare && p.SlowerBy == 0 {
		check.Command = func(p Plan) run.Command { return runScript(p, "eager") }
	}
	return []Check{check}
}

// HasOptionalPasses is false for PyTorch, since the passes are XLA's.
func (python) HasOptionalPasses(first *run.Outcome) bool {
	versions := first.Report.Versions
	return versions["torch"] == "" || versions["jax"] != "" || versions["tensorflow"] != ""
}

func (python) Replay(p Plan, out *run.Outcome, path string) []string {
	if p.Target != "" {
		return []string{replayForTarget(p, out, path)}
	}
	return []string{shell.Join(append([]string{shortest(p.Python), path}, p.args()...)...)}
}

func (python) Tools(s Spec) []Tool {
	packages := tools.Packages(s.Python)
	if s.Target != "" {
		return xla{}.Tools(s)
	}
	return []Tool{
		interpreter(s),
		{Name: "TensorFlow", Version: packages["tensorflow"], Advice: "`pip install tensorflow`, if your scripts use it"},
	}
}

func interpreter(s Spec) Tool {
	return Tool{Name: "Python", Version: tools.Packages(s.Python)["python"], Advice: "install Python 3.9 or later, or pass --python", Reported: true}
}
