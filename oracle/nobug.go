package oracle

import (
	"cmp"
	"fmt"
	"strings"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/proc"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
	"opreduce/oracle/internal/symptom"
)

// This file says why a first run leaves no bug to reduce.

// setupFailure returns a *SetupError if the first run says nothing about the bug.
func (o *Oracle) setupFailure(out *run.Outcome) error {
	spec, reported := o.base.Spec, out.Report
	switch {
	case reported.Setup != nil && reported.Setup.InLog:
		unreported := *out
		unreported.Report.Setup = nil
		logged := o.seeAny(o.base, &unreported)
		return setupError(reported.Setup.Problem+":\n"+indent(cmp.Or(logged.Excerpt, logged.String())), reported.Setup.Advice)
	case reported.Setup != nil:
		return asSetupError(reported.Setup)
	case out.Exceeded == proc.DiskLimit:
		return setupError("the first run filled its scratch folder", "raise --disk-limit, or point TMPDIR at a larger disk")
	case reported.Device == "cpu" && spec.Device != "auto" && spec.Device != "cpu":
		return setupError("--device "+spec.Device+", but it ran on the CPU", "install the framework's GPU build, or use --device cpu")
	case reported.Refused != "" && strings.Contains(o.wanted.Text, "PermissionError"):
		return setupError("the script writes to "+reported.Refused, "candidates may write only in their own folder; use a relative path")
	case out.CouldNotStart():
		return &SetupError{"the command could not start a program\n" + o.seeAny(o.base, out).Excerpt, "check its path and permissions", true}
	}
	namedByUser := o.opts.Expect != "" || o.opts.Match != nil || o.traits().Decides
	if advice := o.adviceOn(o.wanted); advice != "" && !namedByUser && out.Unmet == "" {
		return setupError("this is a failure of the set-up, not a bug:\n"+indent(cmp.Or(o.wanted.Excerpt, o.wanted.Text)),
			advice+" (if it is the bug, name it with --match or --expect)")
	}
	return nil
}

// adviceOn says what to do if a failure is a limit of the set-up, and is "" otherwise.
func (o *Oracle) adviceOn(s symptom.Sighting) string {
	if explainer, ok := o.backend.(backend.Explainer); ok {
		return cmp.Or(s.Advice(), explainer.Limit(o.base, s.Outcome))
	}
	return s.Advice()
}

// checkWanted returns a *NotReproduced unless the first run failed as it should.
func (o *Oracle) checkWanted(out *run.Outcome) error {
	actual := o.seeAny(o.base, out)
	missed := &NotReproduced{Got: actual.String()}
	switch {
	case o.isSlow() && o.wanted.Text == "" && out.Unmet == "":
		missed.Reason = o.whyNotSlow(actual)
	case out.TimedOut() && o.base.Timeout == 0 && !o.isSlow():
		missed.Hung, missed.Reason = true, fmt.Sprintf("the first run did not end in %s; if that hang is the bug, pass --timeout", o.base.TimeLimit)
	case out.Unmet != "":
		missed.Unmet, missed.Reason = true, fmt.Sprintf("--require `%s` must succeed on the input, and does not:\n%s", out.Unmet, indent(actual.Excerpt))
	case o.opts.Expect != "":
		expected := signature.Of(signature.Run{Stderr: o.opts.Expect, Saved: true, File: o.base.Base(), Python: o.base.Format == "python"})
		if expected.Text == "" {
			return setupError("no error was found in the log given to --expect", "give the tool's whole output, or use --match REGEX")
		}
		if expected.SameText(actual.Signature) {
			return nil
		}
		missed.Reason = fmt.Sprintf("the input does not fail as in the log\n  expected: %s\n  but %s", expected, o.whatHappened(actual))
	case o.wanted.Text != "":
		return nil
	case o.traits().Decides:
		missed.Got, missed.Reason = "", "the test does not find the input interesting: it "+out.Ending()+
			"\nA test exits 0 for an interesting file; pass --invert if yours does the opposite."
	case o.opts.Match != nil:
		missed.Reason = "nothing in the output matches --match; " + o.whatHappened(actual)
	case o.base.Compare && o.traits().RunsScript && !out.Report.Compared:
		return setupError("no results were compared:\n"+indent(strings.Join(out.Report.Uncompared, "\n")),
			"have the script call the compiled function on concrete values, or compare them in the script and leave out "+
				map[bool]string{false: "--compare", true: "--nan"}[o.base.NaN])
	default:
		missed.Reason = "the input does not fail: " + o.whatHappened(actual) + "\n" + o.otherWays(out)
	}
	return missed
}

func (o *Oracle) whyNotSlow(actual symptom.Sighting) string {
	slow := o.slowness()
	reason := "the input is not that slow: " + slow.Describe(actual.Outcome)
	switch {
	case actual.Text != "":
		return reason + "\nIt failed with: " + actual.String() + "\nIf that is the bug, leave out --slower-than."
	case len(slow.In) < len(run.Activities):
		return reason + "\nAn eager run compiles nothing, so for a slow compile give a time such as 30s, or pass --baseline."
	}
	return reason + "\nImports, start-up and waiting for a free core do not count, and each part must pass the threshold by itself."
}

func (o *Oracle) whatHappened(s symptom.Sighting) string {
	did := "it ran"
	if _, model := o.target(s.Outcome); model != "" {
		did = "it was compiled for " + model
	} else if device := o.describeDevice(s.Outcome); device != "" && !o.traits().UsersOwn {
		did = "it ran on the " + device
	} else if s.Text != "" {
		return "it failed with: " + s.String()
	}
	if s.Text != "" {
		return did + " and failed with: " + s.String()
	}
	return did + " without an error"
}

// otherWays says what else might show the user's bug.
func (o *Oracle) otherWays(out *run.Outcome) string {
	switch traits := o.traits(); {
	case o.base.NaN && out.Report.Uncompared == nil:
		return "Its results are finite. If they are wrong all the same, pass --compare."
	case o.base.NaN:
		return "No NaN or infinity was found that is the compiler's:\n" + indent(strings.Join(out.Report.Uncompared, "\n"))
	case o.base.Compare && out.Report.Uncompared != nil:
		return "The results that could be compared agree, but:\n" + indent(strings.Join(out.Report.Uncompared, "\n"))
	case o.base.Compare:
		return "The results agree. Try tighter --rtol and --atol, or the device on which they differ."
	case traits.UsersOwn:
		return "If the bug is in what it prints, pass --match REGEX."
	case o.base.Target != "":
		return "Nothing ran. For a fault at run time or a wrong result, use --device where the GPU is, in place of a target."
	case traits.Targets && out.Report.Device == "cpu" && (!traits.RunsScript || out.Report.Versions["jax"] != ""):
		return "If it fails to compile for a GPU, pass --target h100 (or a100, b200...), which needs no GPU.\n" +
			"Otherwise give the command that fails after --, run it where the GPU is, or pass --compare for a wrong result."
	}
	return "Give the command that fails after --, run it where the GPU is, or pass --compare for a wrong result."
}
