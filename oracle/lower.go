package oracle

import (
	"context"

	"opreduce/oracle/internal/backend"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/signature"
	"opreduce/reduce"
)

// A Module is IR that a script gave to its compiler.
type Module struct {
	// Candidate holds the text, which may be MLIR bytecode, and the data of a wrong result.
	Candidate reduce.Candidate
	// Spec runs it as the script did. It has no File or Name yet.
	Spec Spec
	// TargetConfig describes the absent GPU that the script itself compiled for, if it did.
	TargetConfig string
}

// Compiler returns the kind of oracle for the compiler in which a script seems to fail: XLA,
// IREE, or "" if it is neither. It makes no run.
func (o *Oracle) Compiler(c reduce.Candidate) Kind {
	lowerer, able := o.backend.(backend.Lowerer)
	switch {
	case !able, o.base.Baseline != nil && o.base.BaselinePython() == "": // that command takes a script
		return ""
	case o.isSlow() && (o.pace.in == run.InScript || o.base.SlowerBy > 0 && o.base.Baseline == nil):
		return ""
	case o.isSlow(): // like a wrong result, it has no error that names the compiler
		return Kind(lowerer.Compiler(o.planFor(c), o.latest(), true))
	}
	return Kind(lowerer.Compiler(o.planFor(c), o.latest(), o.hasWrongResult()))
}

func (o *Oracle) hasWrongResult() bool {
	text := o.seeAny(o.base, o.latest()).Text
	return text == signature.WrongResult || text == NotFinite
}

// Lower runs a script once, and returns the modules that it gave to its [Oracle.Compiler].
// The likeliest to show the bug comes first.
func (o *Oracle) Lower(ctx context.Context, c reduce.Candidate) (modules []Module, err error) {
	kind := o.Compiler(c)
	if kind == "" {
		return nil, nil
	}
	plan := o.planFor(c)
	plan.Step, plan.Compare = backend.Lower, o.hasWrongResult()
	if o.isSlow() {
		plan.Budget = run.Costs{o.pace.in: o.latest().Costs[o.pace.in]}
	}
	out, err := o.call(ctx, plan)
	if err != nil {
		return nil, err
	}
	for _, m := range o.backend.(backend.Lowerer).Modules(plan, string(kind), out) {
		spec := o.Spec()
		spec.Kind, spec.Format, spec.Args, spec.Compare = kind, m.Format, m.Args, plan.Compare && !plan.NaN
		spec.File, spec.Name, spec.Require = "", "", nil
		if kind == XLA && o.latest().Report.Device == "cpu" && spec.Target == "" && m.TargetConfig == "" && o.pool.GPUs().Devices != nil {
			spec.Device = "cpu" // the script left the GPU alone
		}
		modules = append(modules, Module{reduce.Candidate{Text: reduce.Text{m.Text}, Files: m.Data}, spec, m.TargetConfig})
	}
	return modules, nil
}

// TakeBugOf makes a script's bug that of its module, which this oracle has observed. It says how
// the two differ, and returns "" if they do not. A wrong result must have the script's culprit.
func (o *Oracle) TakeBugOf(ctx context.Context, script *Oracle) (difference string, err error) {
	asModule := script.definition(script.base).Automatic()
	asModule.Script = false
	if script.isSlow() {
		if script.pace.in != run.InCall && script.pace.in != o.pace.in {
			return o.wanted.String(), nil
		}
	} else if !asModule.See(script.latest()).SameCause(o.wanted.Signature) {
		return o.wanted.String(), nil
	}
	if o.culprit, o.culpritSought = script.culprit, true; o.culprit != "" {
		if works, err := o.worksWithout(ctx, o.base, o.culprit); !works {
			return "a wrong result that disabling " + o.culprit + " does not cure", err
		}
	}
	return "", nil
}
