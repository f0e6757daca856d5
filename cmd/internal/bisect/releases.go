package bisect

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"opreduce/internal/tools"
	"opreduce/oracle"
)

// A release is a version of the package that has wheels.
type release struct {
	version string
	// uploaded is zero if the index keeps no dates.
	uploaded time.Time
	// python is a minor version that it has wheels for.
	python int
}

// newerPythons is how many versions after the user's are asked for releases. Frameworks drop old ones.
const newerPythons = 4

var (
	lockedVersion = regexp.MustCompile(`(?m)^version = "(.+)"`)
	uploadTime    = regexp.MustCompile(`upload-time = "?([\dT:.Z+-]+)`)
)

// releases lists a package's releases between two versions, either of which may be empty, the oldest first.
//
// uv has no command for that. Resolving one release after another keeps to all its settings and
// credentials, and fetches a single page of the index.
func (in *installer) releases(ctx context.Context, name, from, to string) (found []release, err error) {
	compile := []string{"pip", "compile", "-", "--no-deps", "--only-binary", ":all:", "--prerelease", "disallow", "--no-header", "--format", "pylock.toml", "--python", in.own.path}
	wanted := name + ">=" + cmp.Or(from, "0")
	if to != "" {
		wanted += ",<=" + to
	}
	resolve := func(python int, condition, resolution string, more ...string) (release, error) {
		cmd := in.command(ctx, slices.Concat(compile, []string{"--python-version", fmt.Sprint("3.", python), "--resolution", resolution}, more)...)
		cmd.Stdin = strings.NewReader(wanted + condition)
		lock, err := tools.Output(cmd)
		return parseLock(lock, python), err
	}
	own := in.own.minor
	first, err := resolve(own, "", "highest", "--refresh-package", name)
	if err != nil && !isUnsatisfiable(err) {
		return nil, unreachable(ctx, name, err)
	}
	offline := []string{"--offline"}
	if again, _ := resolve(own, "", "highest", offline...); again.version == "" || again != first {
		offline = nil // the index forbids caching
	}
	// extend adds the releases that one Python has beyond those that are known.
	extend := func(python int, newer bool) error {
		for {
			condition, resolution, at := "", "highest", 0
			if found != nil && newer {
				condition, resolution, at = ",>"+public(found[len(found)-1].version), "lowest", len(found)
			} else if found != nil {
				condition = ",<" + public(found[0].version)
			}
			next, err := resolve(python, condition, resolution, offline...)
			if err != nil && !isUnsatisfiable(err) {
				return unreachable(ctx, name, err)
			} else if next.version == "" {
				return nil
			}
			found = slices.Insert(found, at, next)
		}
	}
	err = extend(own, false)
	for python := own + 1; python <= own+newerPythons && err == nil; python++ {
		if found == nil {
			err = extend(python, false)
		} else {
			err = extend(python, true)
		}
	}
	for python := own - 1; python >= oldestPython && err == nil; python-- {
		err = extend(python, false)
	}
	return found, err
}

func parseLock(lock string, python int) (r release) {
	if m := lockedVersion.FindStringSubmatch(lock); m != nil {
		r = release{version: m[1], python: python}
	}
	if m := uploadTime.FindStringSubmatch(lock); m != nil {
		r.uploaded, _ = time.Parse(time.RFC3339, m[1]) // else it has no date
	}
	return r
}

func unreachable(ctx context.Context, name string, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return &oracle.SetupError{Problem: fmt.Sprintf("uv cannot get %s:\n%v", name, err), Advice: "check the network, the disk, and the index that uv or pip is set to use"}
}
