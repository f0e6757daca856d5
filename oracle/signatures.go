package oracle

import (
	"cmp"
	"fmt"
	"path/filepath"

	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/signature"
)

func (s Spec) base() string { return cmp.Or(s.Name, filepath.Base(s.File)) }

func (o *observation) ending() string {
	switch {
	case o.Exceeded != "":
		return "exceeded the " + o.Exceeded + " limit"
	case o.Signal != "":
		return "died of " + o.Signal
	}
	return fmt.Sprintf("exited with %d", o.Status)
}

func (o *observation) asRun(spec Spec) signature.Run {
	return signature.Run{
		Stdout: o.Stdout, Stderr: o.Stderr, Status: o.Status, Signal: o.Signal, File: spec.base(), Python: spec.Format == "python",
	}
}

// signatureOf returns the automatic signature of a run.
func signatureOf(spec Spec, obs *observation) signature.Signature {
	var s signature.Signature
	switch mismatch := obs.note("mismatch"); {
	case obs.Exceeded == proc.TimeLimit:
		s = signature.Hang(obs.asRun(spec))
	case obs.Exceeded != "":
		s = signature.Signature{Text: obs.Exceeded + " limit exceeded", Weak: true, Details: map[string]string{}}
	case mismatch != "":
		return signature.Signature{Text: signature.WrongResult, Weak: true, Excerpt: mismatch}
	case spec.Compare && spec.Kind == Python && obs.succeeded():
		return s // what the script prints does not count
	default:
		s = signature.Of(obs.asRun(spec))
	}
	if s.Text != "" {
		s.Details["stage"] = obs.note("stage")
	}
	return s
}

// signatureOf returns the signature of a run as the user has defined the bug.
func (o *Oracle) signatureOf(obs *observation) signature.Signature {
	spec := o.base.Spec
	switch {
	case obs.Setup != nil || obs.note("harness") != "":
		return signature.Signature{}
	case obs.Exceeded != "":
		return signatureOf(spec, obs)
	case spec.Kind == Test && obs.succeeded() == spec.Invert:
		return signature.Signature{}
	case o.opts.Match != nil:
		run := obs.asRun(spec)
		if mismatch := obs.note("mismatch"); mismatch != "" {
			run.Stderr += "\n" + signature.WrongResult + ": " + mismatch
		}
		return signature.Matching(run, o.opts.Match)
	case spec.Kind == Test:
		run := obs.asRun(spec)
		run.Status, run.Signal, run.Saved = 0, "", true // what it lets through may still point at the bug
		printed := signature.Of(run)
		return signature.Signature{Text: "interesting to " + filepath.Base(spec.Args[0]), Message: printed.Message, Excerpt: printed.Excerpt, Places: printed.Places}
	}
	return signatureOf(spec, obs)
}
