package job

import (
	"fmt"
	"slices"

	"opreduce/oracle"
)

// chooseOracle takes the first installed oracle that suits the input, unless the user chose.
func (j *job) chooseOracle() error {
	if launch := j.input.Launch; launch != nil { // the script holds the command
		j.Spec.Kind, j.Spec.Args, j.Spec.Python = oracle.Python, nil, launch.Python
	}
	if j.Spec.Kind != "" && !slices.Contains(oracle.BuiltIn(), j.Spec.Kind) {
		return nil // the user's own command or test runs anything
	}
	suitable := j.Spec.Suitable(j.input.Text)
	switch kind := j.Spec.Kind; {
	case suitable == nil:
		return UsageError(j.input.Path + " is not HLO, MLIR or Python, so opreduce cannot tell how to run it\n" +
			"give the failing command after --, or --test SCRIPT, or --format")
	case kind != "" && !slices.Contains(suitable, kind):
		return UsageError(fmt.Sprintf("the %s oracle cannot run %s input; use --oracle %s", kind, j.input.Format, suitable[0]))
	case kind != "":
		suitable = []oracle.Kind{kind}
	case suitable[0] == oracle.Triton:
		suitable = suitable[:1] // no other tool can parse it
	}
	var missing []error
	for _, kind := range suitable {
		spec := j.Spec
		spec.Kind = kind
		err := j.Pool.Has(spec)
		if err == nil {
			if j.Spec.Kind == "" {
				j.Progress.Say("using the %s oracle", kind)
			}
			j.Spec.Kind = kind
			return nil
		}
		missing = append(missing, err)
	}
	return missing[0]
}
