package job

import (
	"os"
	"os/exec"
	"slices"
	"strings"

	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/reduce"
)

// describe fills in what is known of the failure of a candidate saved at path.
func (j *job) describe(c reduce.Candidate, path string) {
	failure, spec, r := j.oracle.Failure(), j.oracle.Spec(), j.result
	if flags, ok := j.xlaFlags(); ok && c.Env == nil {
		c.Env = []string{"XLA_FLAGS=" + flags}
	} else if slices.Equal(c.Env, []string{"XLA_FLAGS="}) {
		c.Env = nil
	}
	r.Device, r.WeakSignature, r.Verified = failure.Device, failure.Weak, failure.Verifier != ""
	if failure.Rate < 1 {
		r.FlakyRate = failure.Rate
	}
	r.Details.Failure, r.Details.Spec, r.Details.Candidate = failure, spec, c
	r.Details.Evidence = j.oracle.Evidence()
	r.Details.Replay = func(path string) string { return j.oracle.Replay(c, path) }
	r.Details.ReplayOnBaseline = func(path string) string { return j.oracle.ReplayOnBaseline(c, path) }
	r.Details.Versions, r.Details.oracle = j.oracle.Versions, j.oracle
	if path == "-" {
		path = j.input.Name
	}
	here := c
	here.Env = slices.Concat(j.importPath(path), c.Env)
	if r.Command, r.Needs = j.oracle.Replay(here, path), j.needs(); spec.Traits().LongReplay || spec.Traits().RunsScript && spec.Compare && !failure.Asserts {
		r.Command = j.checkCommand(here, path)
	} else {
		r.BaselineCommand = j.oracle.ReplayOnBaseline(here, path)
	}
	if j.input.Launch != nil && j.output == nil { // a check writes no launcher
		r.Command = shell.Join(j.input.Launch.Command...)
	}
}

// checkCommand returns an `opreduce check` command, for a result that has no short command of its own.
func (j *job) checkCommand(c reduce.Candidate, path string) string {
	spec := j.oracle.Spec()
	words := append(slices.Clone(c.Env), ownCommand(), "check", shell.Path(path))
	add := func(wanted bool, flag ...string) {
		if wanted {
			words = append(words, flag...)
		}
	}
	add(spec.Format == "mlir", "--oracle", string(spec.Kind))
	add(spec.Python != tools.DefaultPython(), "--python", spec.Python)
	add(spec.Device != "auto", "--device", spec.Device)
	add(spec.Target != "", "--target", spec.Target)
	add(true, j.oracle.CheckFlags()...)
	if c.Command != nil {
		spec.Args = c.Command
	}
	for _, arg := range spec.Args {
		add(true, "--oracle-arg="+arg)
	}
	for _, script := range spec.Require {
		add(true, "--require", script)
	}
	return shell.Join(words...)
}

// ownCommand returns this program as the user's shell would find it.
func ownCommand() string {
	if _, err := exec.LookPath(os.Args[0]); err == nil && !strings.Contains(os.Args[0], "/") {
		return os.Args[0]
	}
	path, err := os.Executable()
	if found, _ := exec.LookPath("opreduce"); err != nil || found == path {
		return "opreduce"
	}
	if strings.HasPrefix(os.Args[0], ".") {
		return os.Args[0]
	}
	return path
}
