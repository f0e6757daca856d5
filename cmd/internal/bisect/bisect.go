// Package bisect finds the releases of a Python package between which a failure comes and goes.
package bisect

import (
	"context"
	"fmt"
	"slices"

	"opreduce/input"
	"opreduce/internal/shell"
	"opreduce/job"
	"opreduce/oracle"
)

// A Config says which releases to search, and how to run the repro on them.
type Config struct {
	Job  job.Config
	Pool oracle.PoolOptions
	// Package is by default the compiler that the repro uses. From and To are the oldest and
	// the newest release to try. With holds further requirements, as pip takes them.
	Package, From, To string
	With              []string
	// Trying is told what is being waited for, and Tried of each verdict, and of whether its detail is new.
	Trying func(task string)
	Tried  func(name string, r job.Release, isNews bool)
}

// Check returns a job.UsageError if the settings cannot work. It runs nothing.
func (c Config) Check() error {
	for _, bound := range [][2]string{{"--from", c.From}, {"--to", c.To}} {
		if flag, version := bound[0], bound[1]; version != "" && !plainVersion.MatchString(version) {
			return job.UsageError(flag + " " + shell.Quote(version) + ": want a version such as 0.4.30")
		}
	}
	for _, requirement := range c.With {
		if !requirementName.MatchString(requirement) {
			return job.UsageError("--with " + shell.Quote(requirement) + ": want a requirement such as flax or 'numpy<2'")
		}
	}
	switch {
	case c.Package != "" && !packageName.MatchString(c.Package):
		return job.UsageError("--package " + shell.Quote(c.Package) + ": want jax, tensorflow, iree, torch, or the name of another package")
	case c.From != "" && c.To != "" && compareVersions(c.From, c.To) > 0:
		return job.UsageError("--from " + c.From + " is later than --to " + c.To + "; swap them")
	case c.Pool.Launcher != nil:
		return job.UsageError("releases are installed on this machine, so --launcher cannot run them; start opreduce itself through the launcher")
	}
	return nil
}

// CanChoose returns a job.UsageError if the package is neither given nor plain from the input.
func (c Config) CanChoose(in *input.Input) error {
	_, err := chooseSubject(c.Package, in, c.Job.Spec, nil)
	return err
}

// A bisection is the state of one search.
type bisection struct {
	Config
	input     *input.Input
	subject   subject
	installer *installer
	folder    string
	releases  []release
	tried     []job.Release
	// failures are the runs that showed the bug, in the words of their releases.
	failures []*job.Result
	calls    int
}

// Run searches the releases, and adds what it finds to own, which is how the repro fared
// in the user's environment. If it did not fail there, the bug is what a release shows.
func Run(ctx context.Context, in *input.Input, own *job.Result, cfg Config) (err error) {
	if cfg.Job.Spec.Kind == "" && own.Details.Spec.Kind == oracle.Command {
		cfg.Job.Spec = own.Details.Spec // a lit test has brought its own command
	}
	b := &bisection{Config: cfg, input: in}
	installed := distributions(ctx, cfg.Job.Spec.Python)
	if b.subject, err = chooseSubject(cfg.Package, in, cfg.Job.Spec, installed); err != nil {
		return err
	}
	if own.Signature != "" && own.Error == "" {
		b.failures = []*job.Result{own}
	}
	if own.Target != "" || own.Device != "" && own.Device != "CPU" {
		b.subject.useGPU(installed)
	}
	if err := b.listReleases(ctx); err != nil {
		return err
	}
	folder, free, err := b.installer.claimFolder()
	if err != nil {
		return err
	}
	defer free()
	b.folder, own.Package = folder, b.subject.distribution
	err = b.search(ctx, &own.Releases, installed[b.subject.distribution])
	slices.SortFunc(b.tried, func(a, b job.Release) int { return compareVersions(a.Version, b.Version) })
	own.Tried, own.OracleCalls = b.tried, own.OracleCalls+b.calls
	if own.Signature == "" && b.failures != nil {
		own.Signature = b.failures[0].Signature
	}
	return err
}

func (b *bisection) listReleases(ctx context.Context) (err error) {
	b.Trying("listing the releases of " + b.subject.distribution)
	if b.installer, err = newInstaller(ctx, b.Job.Spec.Python, b.Job.Progress.Say); err != nil {
		return err
	}
	b.installer.precompiles = b.Job.Spec.IsSlow() || b.Job.Spec.Timeout > 0
	if b.releases, err = b.installer.releases(ctx, b.subject.distribution, b.From, b.To); err != nil {
		return err
	}
	if b.releases == nil {
		return job.UsageError("the package index has no wheels of " + b.subject.distribution + " to try; check --package, --from and --to, and the index that uv or pip is set to use")
	}
	b.Job.Progress.Say("searching %s %s to %s, in %s", b.subject.distribution, b.releases[0].version, b.releases[len(b.releases)-1].version, b.installer.cache)
	return nil
}

func (b *bisection) record(r job.Release) string {
	isKnown := r.Verdict == job.Bad && slices.ContainsFunc(b.tried, func(earlier job.Release) bool { return earlier.Detail == r.Detail })
	b.tried = append(b.tried, r)
	b.Tried(b.subject.distribution, r, !isKnown)
	return r.Verdict
}

func (b *bisection) search(ctx context.Context, found *job.Releases, ownVersion string) error {
	s := &search{verdicts: make([]string, len(b.releases)), try: func(position int) (string, error) {
		tried, err := b.try(ctx, b.releases[position])
		if err != nil {
			return "", err
		}
		return b.record(tried), nil
	}}
	newest := len(b.releases) - 1
	likely := []int{newest}
	if b.failures != nil && ownVersion != "" {
		nearest, _ := slices.BinarySearchFunc(b.releases, ownVersion, func(r release, version string) int { return compareVersions(r.version, version) })
		nearest = min(nearest, newest)
		likely = []int{nearest, newest}
		// Other oracles run programs, which need not be those of the user's interpreter.
		own := b.failures[0]
		if version := b.releases[nearest].version; public(version) == public(ownVersion) && (slices.Contains([]oracle.Kind{oracle.Python, oracle.XLA, oracle.Triton}, own.Oracle)) {
			s.verdicts[nearest] = b.record(job.Release{Version: version, Verdict: job.Bad, Detail: oneLine(own.Signature), Python: fmt.Sprint("3.", b.installer.own.minor)})
		}
	}
	if b.From != "" {
		likely = append(likely, 0)
	}
	start, err := s.findBad(likely...)
	if err != nil {
		return err
	}
	verdict, err := s.ask(newest)
	if err != nil {
		return err
	}
	found.Newest, found.NewestVerdict = b.releases[newest].version, verdict
	if start < 0 {
		return b.noneFails(s)
	}
	version := func(position int) string {
		if position < 0 {
			return ""
		}
		return b.releases[position].version
	}
	lastBad, firstFixed, err := s.edge(start, 1)
	if err != nil {
		return err
	}
	found.LastBad, found.FirstFixed = version(lastBad), version(firstFixed)
	firstBad, lastGood, err := s.edge(start, -1)
	if err == nil {
		found.FirstBad, found.LastGood = version(firstBad), version(lastGood)
	}
	return err
}

func (b *bisection) noneFails(s *search) error {
	if !slices.Contains(s.verdicts, job.Good) {
		return &oracle.SetupError{Problem: "no release that was tried can run the repro; " + b.tried[0].Version + ": " + b.tried[0].Detail,
			Advice: "give --with for a package that it needs, or --from and --to for releases that suit it"}
	}
	reason := fmt.Sprintf("none of the %d releases that were tried shows the bug\n", len(b.tried))
	if b.failures != nil {
		return &oracle.NotReproduced{Reason: reason + "it fails in your environment, so the cause may be your build or another package (see --package and --with)", Got: b.failures[0].Signature}
	}
	return &oracle.NotReproduced{Reason: reason + "give a release that is known to fail as --from or --to, or its environment as --python"}
}
