package job

import (
	"fmt"
	"strings"

	"opreduce/internal/shell"
	"opreduce/oracle"
)

// suggestion returns advice on the command that a crash reproducer is made for, or "".
func (j *job) suggestion() string {
	if !strings.Contains(j.input.Text, "mlir_reproducer") || j.Spec.Kind == oracle.Triton { // that oracle reads it
		return ""
	}
	path := shell.Quote(shell.Path(j.input.Path))
	return fmt.Sprintf("The file suggests a command; to use it, run\n  opreduce %s -- mlir-opt --run-reproducer %s", path, path)
}

func (j *job) withSuggestion(err error) error {
	if suggestion := j.suggestion(); suggestion != "" && !isInterrupt(err) {
		return fmt.Errorf("%w\n%s", err, suggestion)
	}
	return err
}

// warnOfWrongOracle warns if the oracle that opreduce chose may have met another failure than the user's.
func (j *job) warnOfWrongOracle() {
	if suggestion := j.suggestion(); suggestion != "" {
		j.Progress.Say("warning: this may not be your failure. %s", suggestion)
	} else if j.oracle.Failure().Unparsed {
		j.Progress.Say("warning: the %s oracle cannot parse the input. If that is not your failure, mend the file or give your command after --", j.Spec.Kind)
	}
}
