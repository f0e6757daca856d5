package bisect

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"opreduce/input"
	"opreduce/internal/tools"
	"opreduce/job"
	"opreduce/oracle"
)

var (
	missingModule   = regexp.MustCompile(`No module named '?([\w.]+)`)
	requirementName = regexp.MustCompile(`^[A-Za-z0-9][\w.-]*`)
)

const longestDetail = 200

// try installs a release, and runs the repro on it.
func (b *bisection) try(ctx context.Context, r release) (job.Release, error) {
	venv := filepath.Join(b.folder, r.version)
	defer os.RemoveAll(venv)
	for {
		b.Trying(b.subject.distribution + " " + r.version + ": installing")
		python, err := b.installer.install(ctx, venv, r, slices.Concat(b.subject.requirements(r.version), b.With))
		if why := uninstallable(""); errors.As(err, &why) {
			return job.Release{Version: r.version, Verdict: job.Skipped, Detail: oneLine(why.Error())}, nil
		} else if err != nil {
			return job.Release{}, err
		}
		b.Trying(b.subject.distribution + " " + r.version + ": running")
		trial, err := b.runIn(ctx, venv)
		if err != nil {
			return job.Release{}, err
		}
		if trial.Verdict == job.Skipped && b.addMissing(ctx, trial.Detail, r) {
			continue
		}
		if trial.Verdict == job.Bad {
			if err := b.checkUsed(r, trial.Result); err != nil {
				return job.Release{}, err
			}
			b.failures = append(b.failures, trial.Result)
		}
		return job.Release{Version: r.version, Verdict: trial.Verdict, Detail: oneLine(trial.Detail), Python: fmt.Sprint("3.", python.minor)}, nil
	}
}

// checkUsed returns an error if a checkout on PYTHONPATH has run in the place of the release.
func (b *bisection) checkUsed(r release, run *job.Result) error {
	if os.Getenv("PYTHONPATH") == "" {
		return nil
	}
	for _, tool := range run.Details.Versions() {
		if version, ok := strings.CutPrefix(tool, b.subject.name+" "); ok && compareVersions(version, r.version) != 0 {
			return &oracle.SetupError{Problem: fmt.Sprintf("%s %s was installed, but %s ran", b.subject.distribution, r.version, tool), Advice: "take it off PYTHONPATH"}
		}
	}
	return nil
}

func (b *bisection) runIn(ctx context.Context, venv string) (job.Trial, error) {
	cfg, in, err := within(venv, b.Job, *b.input)
	if err != nil {
		return job.Trial{}, err
	}
	defer activate(venv)()
	// Each release has a pool of its own, since a pool keeps interpreters warm.
	if cfg.Pool, err = oracle.NewPool(ctx, b.Pool); err != nil {
		return job.Trial{}, err
	}
	defer cfg.Pool.Close()
	trial, err := job.CheckAgainst(ctx, &in, cfg, b.failures)
	b.calls += trial.Result.OracleCalls
	return trial, err
}

// within has a job use the programs of an environment, even where the user gave a path.
func within(venv string, cfg job.Config, in input.Input) (job.Config, input.Input, error) {
	cfg.Spec.Python, cfg.Progress, cfg.Oracle.Say, in.Remarks = pythonOf(venv), job.Progress{}, nil, nil
	if baseline := slices.Clone(cfg.Spec.Baseline); baseline != nil { // it must not become the release's program
		at := tools.Position(baseline)
		if path, err := exec.LookPath(baseline[at]); err == nil {
			baseline[at], cfg.Spec.Baseline = path, baseline
		}
	}
	if in.Launch != nil {
		launch := *in.Launch
		launch.Python, in.Launch = cfg.Spec.Python, &launch
	} else if cfg.Spec.Kind == oracle.Command {
		args := slices.Clone(cfg.Spec.Args)
		at := tools.Position(args)
		program := filepath.Join(venv, "bin", filepath.Base(args[at]))
		if tools.IsPython(program) {
			program = pythonOf(venv)
		}
		if tools.IsFile(program) {
			args[at], cfg.Spec.Args = program, args
		} else if tools.IsOpt(args[at]) {
			return cfg, in, job.UsageError(args[at] + " is not part of that package, so every release would give the same answer.\n" + ownBuildAdvice)
		}
	}
	return cfg, in, nil
}

// addMissing reports whether a run lacked a module that the user has from an index, and
// that is now among the requirements. The name of a module is never taken for a package's.
func (b *bisection) addMissing(ctx context.Context, log string, r release) (added bool) {
	m := missingModule.FindStringSubmatch(log)
	if m == nil {
		return false
	}
	for _, name := range slices.Sorted(maps.Keys(distributions(ctx, b.Job.Spec.Python, m[1]))) {
		isNamed := func(requirement string) bool { return requirementName.FindString(requirement) == name }
		if !slices.ContainsFunc(slices.Concat(b.subject.requirements(r.version), b.With), isNamed) {
			b.Job.Progress.Say("the repro also needs %s", name)
			b.With, added = append(slices.Clone(b.With), name), true
		}
	}
	return added
}

func oneLine(text string) string {
	if text = strings.Join(strings.Fields(text), " "); len(text) > longestDetail {
		return strings.ToValidUTF8(text[:longestDetail], "") + "..."
	}
	return text
}
