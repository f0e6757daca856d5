package regress

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"opreduce/cmd/internal/report"
	"opreduce/formats"
	"opreduce/input"
	"opreduce/internal/slug"
	"opreduce/job"
	"opreduce/oracle"
)

var (
	failedCheck = regexp.MustCompile(`(?m)^AssertionError`)
	wrongShape  = regexp.MustCompile(`^[\w ]+: shape \[`)
)

// pytest returns a module with one test function.
func (w writer) pytest(ctx context.Context) (test Test, err error) {
	test = Test{Language: "python", Data: w.data()}
	r := request{
		Name: w.testName(), Header: w.header, Program: w.program(), File: report.ReproName(w.Details.Spec.Name, w.Format),
		HasData: len(test.Data) > 0, InPlace: w.Needs != nil, Runs: w.runs(), Complaint: w.complaint(), Status: "zero",
	}
	switch {
	case w.succeedsWhileBuggy():
		r.Status = "nonzero"
	case !w.mustSucceed():
		r.Status = "any"
	}
	switch r.Rtol, r.Atol = w.tolerances(); {
	case w.isSlow():
		r.Check, r.Seconds = "quick", w.timeLimit()
	case w.timeLimit() > 0:
		r.Timeout = w.timeLimit() + w.startUp().Seconds()
	}
	if r.InPlace {
		w.warn("the test needs %s beside it", strings.Join(w.Needs, ", "))
	}
	if spec := w.Details.Spec; spec.Traits().RunsScript && w.Target == "" && spec.Require == nil {
		test.Text, err = w.testOfScript(ctx, r)
	} else {
		test.Text, err = w.testOfCommands(ctx, r)
	}
	return test, err
}

func (w writer) testOfCommands(ctx context.Context, r request) (string, error) {
	commands, err := w.commands()
	if err != nil {
		return "", err
	}
	if w.needsBaselineResults() {
		if r.Expected, err = w.printedOnBaseline(ctx, r.Program); err != nil {
			return "", err
		}
		spec := w.Details.Spec
		r.Check, r.Rtol, r.Atol = "close", cmp.Or(r.Rtol, givenOrDefault(spec.Rtol)), cmp.Or(r.Atol, givenOrDefault(spec.Atol))
	}
	if r.PrintsTimes = w.isSlow() && w.Oracle == oracle.XLA; r.PrintsTimes {
		r.Seconds = w.Details.Evidence.Threshold.Seconds()
	}
	if limit := w.timeLimit(); limit > 0 {
		r.Timeout = limit + w.startUp().Seconds()
		commands[len(commands)-1] = "exec " + commands[len(commands)-1] // so that the limit ends the tool, and not only its shell
	}
	replacer := strings.NewReplacer(theProgram, "repro", theFolder, `"$FOLDER"`, thePython, `"$PYTHON"`)
	r.Commands = replacer.Replace(strings.Join(commands, "\n")) + "\n"
	forms, err := write(ctx, w.Details.Spec.Python, r)
	return forms.InProcess, err
}

func givenOrDefault(given *float64) string {
	if given == nil {
		return number(oracle.PrintedTolerance)
	}
	return number(*given)
}

// testOfScript makes the script the function's body if it fails there as it did, and
// otherwise gives it a process of its own.
func (w writer) testOfScript(ctx context.Context, r request) (string, error) {
	d := w.Details
	if r.Args, r.Env = d.Candidate.Command, d.Candidate.Env; r.Args == nil && len(d.Spec.Args) > 0 {
		r.Args = d.Spec.Args
	}
	if err := w.chooseCheck(ctx, &r); err != nil {
		return "", err
	}
	forms, err := write(ctx, d.Spec.Python, r)
	if err != nil {
		return "", err
	}
	if forms.Remark != "" {
		w.warn("%s", forms.Remark)
	}
	needsProcess := d.Evidence.Fatal || r.Complaint != "" || len(r.Env)+len(r.Args) > 0 || r.InPlace || r.Runs > 1
	if forms.Inline != "" && !needsProcess {
		if fails, err := w.fails(ctx, forms.Inline+"\n\n"+r.Name+"()\n", r.Check); fails || err != nil {
			return forms.Inline, err
		}
	}
	if forms.Script != r.Program && r.Runs == 1 {
		if fails, err := w.fails(ctx, forms.Script, r.Check); !fails {
			return "", cmp.Or(err, errors.New("no test was written, since the check that opreduce added to the script does not fail; "+
				"add one that does, and run `opreduce check --emit-test` on that"))
		}
	}
	return forms.InProcess, nil
}

// chooseCheck says what a script must assert of its results, where opreduce has looked at them from outside.
func (w writer) chooseCheck(ctx context.Context, r *request) error {
	switch {
	case w.isNaN() && w.Details.Evidence.FiniteReference:
		r.Check = "all finite"
	case w.isNaN():
		r.Check = "finite"
	case w.isCompared() && wrongShape.MatchString(w.Details.Failure.Log): // no values were compared
		r.Check, r.Rtol, r.Atol = "same shape", givenOrDefault(w.Details.Spec.Rtol), givenOrDefault(w.Details.Spec.Atol)
	case w.isCompared():
		r.Check = "close"
	default:
		return nil
	}
	if r.Asserts = w.Details.Failure.Asserts; r.Asserts || !w.needsBaselineResults() {
		return nil
	}
	printing := *r
	printing.Check = "print"
	forms, err := write(ctx, w.Details.Spec.Python, printing)
	if err == nil {
		r.Expected, err = w.printedOnBaseline(ctx, forms.Script)
	}
	return err
}

// startUp allows for a script's imports, which its time limit leaves out.
func (w writer) startUp() time.Duration {
	if w.Details.Spec.Kind == oracle.Python || w.Details.Spec.Kind == oracle.XLA {
		return 30 * time.Second
	}
	return 0
}

// fails runs a script, and reports whether it shows the bug: as the result did, or by the check that it was given.
func (w writer) fails(ctx context.Context, script, check string) (bool, error) {
	cfg, d := w.cfg, w.Details
	cfg.Progress, cfg.Oracle.Say, cfg.Oracle.Expect, cfg.Spec = job.Progress{}, nil, "", d.Spec
	in := &input.Input{Path: d.Spec.File, Name: d.Spec.Name, Text: script, Format: formats.Python}
	known := []*job.Result{w.Result}
	if check != "" { // the script now judges itself
		s := &cfg.Spec
		s.Compare, s.Rtol, s.Atol, s.NaN, s.SlowerThan, s.SlowerBy, known = false, nil, nil, false, 0, 0, nil
		if !d.Failure.Asserts || check == "quick" {
			cfg.Oracle.Match = failedCheck
		}
	}
	trial, err := job.CheckAgainst(ctx, in, cfg, known)
	w.OracleCalls += trial.Result.OracleCalls
	return trial.Verdict == job.Bad, err
}

func (w writer) testName() string {
	words := strings.Split(slug.Of(report.Title(w.Result), ""), "-")
	return "test_" + strings.Join(words[:max(min(len(words)-1, 6), 1)], "_")
}
