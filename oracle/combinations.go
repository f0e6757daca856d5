package oracle

// refuseCombination returns a *SetupError if the kinds of bug that were asked for cannot be
// looked for together, or with this back end.
func (o *Oracle) refuseCombination() error {
	p, traits := o.base, o.traits()
	isSlow, hasBaseline, isInterpreter := o.isSlow(), p.Baseline != nil, p.BaselinePython() != ""
	isNamed := o.opts.Match != nil || o.opts.Expect != ""
	const giveCommand = "pass --baseline 'COMMAND', with the other version's command"
	for _, c := range []struct {
		applies         bool
		problem, advice string
	}{
		{isSlow && p.Compare, "--slower-than cannot be combined with --nan or --compare", "give the one that is the bug"},
		{(isSlow || p.NaN) && isNamed, "--match and --expect name an error, which --nan and --slower-than do not look for", "give the one that is the bug"},
		{isSlow && p.Timeout > 0, "--slower-than stops a slow run by itself, so --timeout has no use", "leave --timeout out, or give it alone for a hang"},
		{(isSlow || p.NaN || p.Compare && hasBaseline) && traits.Decides,
			"--test decides by itself what the bug is, so its time and its results are not looked at", "give the command after -- instead"},
		{p.NaN && p.Target != "", "--target runs nothing, so there is no result that could be NaN", "leave it out, and run where the GPU is"},
		{isInterpreter && !p.HasHelper(), "--baseline names an interpreter, but the " + p.Kind + " oracle runs none", giveCommand},
		{isInterpreter && p.BaselinePython() == p.Python, "--baseline names the interpreter under test, " + p.Python,
			"give the one of the version that works, and the one that fails to --python"},
		{p.Compare && hasBaseline && !isInterpreter && p.HasHelper(), "the results of the " + p.Kind + " oracle cannot be compared with a command's",
			"give --baseline an interpreter, or give your own command after -- so that what both print is compared"},
		{p.NaN && !hasBaseline && !p.HasHelper(), "--nan needs a reference, and opreduce has none for a command",
			giveCommand + ", or use the xla, iree or python oracle"},
		{p.SlowerBy > 0 && !hasBaseline && (!p.HasHelper() || p.Target != ""), "a factor needs a reference, and there is none for a command or a target",
			"pass --baseline, or give --slower-than a time such as 30s"},
	} {
		if c.applies {
			return setupError(c.problem, c.advice)
		}
	}
	if there := p.ForBaseline(); isInterpreter && !o.pool.Remote() {
		if err := there.BaselineInstalled(); err != nil {
			return onBaseline(asSetupError(err))
		}
	}
	return nil
}
