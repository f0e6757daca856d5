// Package report presents a result: as Markdown for a bug tracker, and as a diff.
package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"opreduce/formats"
	"opreduce/input"
	"opreduce/internal/printable"
	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/job"
	"opreduce/oracle"
)

const (
	longestTitle = 120
	// A program of more lines is shown only once, inside the commands.
	longestShownTwice = 60
	// Commands of more lines come after the error, so that a reader need not scroll to it.
	longestBeforeError = 100
)

var plainExtension = regexp.MustCompile(`^\.[\w+-]{1,16}$`)

// ReproName returns the name under which the result of an input is handed on. It keeps
// the input's extension, since many tools choose a parser by it.
func ReproName(inputName string, format formats.Format) string {
	if ext := filepath.Ext(inputName); plainExtension.MatchString(ext) {
		return "repro" + ext
	}
	return "repro" + input.Extension(format)
}

// An Attachment is a further file, which a report shows if it is short.
type Attachment struct{ Heading, Language, Text string }

// Markdown returns a bug report to paste into an issue as it is. Its commands write the
// confirmed result byte for byte. say is warned of private paths that had to stay.
func Markdown(r *job.Result, say func(format string, args ...any), attachments ...Attachment) string {
	d := r.Details
	name := ReproName(d.Spec.Name, formats.Format(d.Spec.Format))
	program, script := d.Candidate.Text.String(), newScript(d, name)
	script.mention(r.Needs)
	var md strings.Builder
	section := func(heading, body string) {
		if body != "" {
			fmt.Fprintf(&md, "\n## %s\n\n%s", heading, body)
		}
	}
	fmt.Fprintf(&md, "# %s\n", Escape(Title(r)))
	if strings.Count(program, "\n") <= longestShownTwice && printable.Text(program) == program {
		section("Repro", fenced(d.Spec.Format, program))
	}
	log, logHeading := "", "Error"
	if d.Failure.Clues.Slow {
		logHeading = "Time"
	}
	if d.Failure.Log != "" {
		log = fenced("text", hideHomes(printable.Text(renameInLog(d.Failure.Log, d.Spec, name))))
	}
	if strings.Count(script.String(), "\n") > longestBeforeError {
		section(logHeading, log)
		log = ""
	}
	section("To reproduce", installLine(d)+"Paste this into a shell:\n\n"+fenced("sh", script.String()))
	section(logHeading, log)
	section("Findings", bullets(append(findings(r, name), script.remarks...)))
	section("Releases", releasesSection(r.Releases, r.Signature))
	pasted := program + "\n" + script.String()
	if d.Lowered != nil {
		text, commands := withoutFramework(d.Lowered)
		section("Without the framework", text)
		pasted += "\n" + commands
	}
	for _, a := range attachments {
		if strings.Count(a.Text, "\n") <= longestBeforeError && printable.Text(a.Text) == a.Text {
			section(a.Heading, fenced(a.Language, a.Text))
			pasted += "\n" + a.Text
		}
	}
	section("Environment", bullets(environment(r)))
	if r.Status != job.Reproduced {
		fmt.Fprintf(&md, "\nReduced from %s to %d by opreduce.\n", Count(r.Before.Ops, "op"), r.After.Ops)
	}
	if homes := homesIn(pasted); homes != nil {
		say("warning: the report names %s, since hiding that would change the repro; read it before you post it", strings.Join(homes, " and "))
	}
	return md.String()
}

// withoutFramework returns the section on a script's IR repro, and the commands in it.
func withoutFramework(ir *job.Result) (section, commands string) {
	d := ir.Details
	program, script := d.Candidate.Text.String(), newScript(d, ReproName(d.Spec.Name, ir.Format))
	section = fmt.Sprintf("The module that the compiler gets, reduced to %s, fails in the same way.", Count(ir.After.Ops, "op"))
	if strings.Count(program, "\n") <= longestShownTwice && printable.Text(program) == program {
		section += "\n\n" + strings.TrimSuffix(fenced(d.Spec.Format, program), "\n")
	}
	return section + "\n\nPaste this into a shell:\n\n" + fenced("sh", script.String()), script.String()
}

// Title names a failure in one line.
func Title(r *job.Result) string {
	text := hideHomes(r.Signature)
	if r.WeakSignature && len(r.Details.Opcodes) > 0 {
		text += " with " + strings.Join(r.Details.Opcodes, ", ")
	}
	if len(text) > longestTitle {
		text = strings.ToValidUTF8(text[:longestTitle], "") + "..."
	}
	return text
}

func findings(r *job.Result, name string) (list []string) {
	d := r.Details
	switch {
	case r.Pass != "" && d.WorksWithoutPass:
		list = append(list, "It works with the pass "+code(r.Pass)+" disabled.")
	case r.Pass != "":
		list = append(list, "It fails in the pass "+code(r.Pass)+".")
	}
	if r.Target != "" {
		list = append(list, "It fails while it is compiled for "+Escape(d.Failure.TargetModel)+", so the commands need no GPU.")
	}
	if d.Spec.Baseline != nil {
		list = append(list, baselineFinding(d, name))
	}
	if clues := d.Failure.Clues; d.Spec.Traits().RunsScript && clues.WrongResult && !clues.AgainstBaseline && !d.Failure.Asserts {
		list = append(list, "The results that count as right are those of an eager run, which the script does not make.")
	}
	if r.NothingCompiled {
		list = append(list, "Nothing is compiled in it, so it is no bug of a compiler.")
	}
	if d.Failure.InConversion {
		list = append(list, "It fails in jaxlib's conversion from HLO to StableHLO and back.")
	}
	if d.Failure.Verifier != "" {
		list = append(list, "The program passes "+hideHomes(d.Failure.Verifier)+".")
	}
	for _, script := range d.Spec.Require {
		list = append(list, "This step succeeds: "+code(hideHomes(shell.Substitute(script, "{}", name))))
	}
	if r.FlakyRate > 0 {
		list = append(list, fmt.Sprintf("It fails in about %.0f%% of runs.", 100*r.FlakyRate))
	}
	if d.Failure.Signature == "timeout" {
		list = append(list, fmt.Sprintf("It does not end within %s.", d.Spec.Timeout))
	}
	return list
}

// baselineFinding names a version where it can, since an interpreter's path is on no other machine.
func baselineFinding(d job.Details, name string) string {
	var where string
	switch python := d.Spec.BaselinePython(); {
	case d.Evidence.BaselineVersions != nil:
		where = "with " + Escape(strings.Join(d.Evidence.BaselineVersions, " and "))
	case python != "" && d.Spec.Kind == oracle.IREE:
		where = "with IREE " + Escape(tools.Packages(python)["iree"])
	default:
		where = "under " + code(hideHomes(d.ReplayOnBaseline(name)))
	}
	if d.Failure.Clues.AgainstBaseline {
		return "The results that count as right are those " + where + "."
	}
	return "It works " + where + "."
}
