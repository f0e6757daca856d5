package bisect

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"opreduce/internal/files"
	"opreduce/internal/tools"
)

// grace allows for the parts of one release being uploaded on different days.
const grace = 14 * 24 * time.Hour

// leastFree is room for two releases of PyTorch with their CUDA libraries, in bytes.
const leastFree = 15 << 30

// An uninstallable error says why no Python of this machine can have a release.
type uninstallable string

func (e uninstallable) Error() string { return string(e) }

// claimFolder returns an empty folder for environments, which is this process's until it
// calls free. It lies beside uv's cache, so that files are linked from there and not copied.
func (in *installer) claimFolder() (folder string, free func(), err error) {
	for n := 0; ; n++ {
		folder = filepath.Join(in.cache, "environments-"+strconv.Itoa(n))
		lock, err := files.Lock(folder + ".lock")
		if errors.Is(err, files.ErrLocked) {
			continue
		} else if err != nil {
			return "", nil, err
		}
		return folder, func() {
			_ = os.RemoveAll(folder) // the next run tries again
			lock.Close()
		}, os.RemoveAll(folder) // a killed run may have left it
	}
}

// install makes an environment with the requirements, and returns the interpreter that it is of.
// Their dependencies are those of the release's own time if possible, since later ones break old releases.
func (in *installer) install(ctx context.Context, venv string, r release, requirements []string) (interpreter, error) {
	in.makeRoom(ctx)
	dates := [][]string{nil}
	if !r.uploaded.IsZero() {
		dates = [][]string{{"--exclude-newer", r.uploaded.Add(grace).Format(time.RFC3339)}, nil}
	}
	var first error
	for _, date := range dates {
		for python := range in.pythons {
			if err := os.RemoveAll(venv); err != nil {
				return python, err
			}
			if _, err := tools.Output(in.command(ctx, "venv", "--no-project", "--python", python.path, venv)); err != nil {
				continue // that interpreter is broken
			}
			// A source package would run code of its own, and take hours to build.
			args := []string{"pip", "install", "--only-binary", ":all:", "--python", pythonOf(venv)}
			if in.precompiles {
				args = append(args, "--compile-bytecode")
			}
			_, err := tools.Output(in.command(ctx, slices.Concat(args, date, requirements)...))
			switch {
			case err == nil:
				return python, nil
			case !isUnsatisfiable(err):
				return python, unreachable(ctx, requirements[0], err)
			case first == nil || python.minor == r.python:
				first = err
			}
		}
	}
	if ctx.Err() != nil {
		return interpreter{}, context.Cause(ctx)
	}
	if !hasMinor(slices.Collect(in.pythons), r.python) {
		return interpreter{}, uninstallable(fmt.Sprintf("it needs another Python; run `uv python install 3.%d`", r.python))
	}
	return interpreter{}, uninstallable(fmt.Sprintf("it cannot be installed: %v", first))
}

// makeRoom empties the cache if another release might fill the disk.
func (in *installer) makeRoom(ctx context.Context) {
	var disk unix.Statfs_t
	if unix.Statfs(in.cache, &disk) == nil && disk.Bavail*uint64(disk.Bsize) < leastFree {
		_, _ = tools.Output(in.command(ctx, "cache", "clean")) // if there is no room after all, installing says so
	}
}

func pythonOf(venv string) string { return filepath.Join(venv, "bin", "python") }

// activate does what an environment's own script of that name does, for this whole process.
// Tools are looked up on PATH before anywhere else.
func activate(venv string) (deactivate func()) {
	path := os.Getenv("PATH")
	before, wasActive := os.LookupEnv("VIRTUAL_ENV")
	os.Setenv("PATH", filepath.Join(venv, "bin")+string(os.PathListSeparator)+path)
	os.Setenv("VIRTUAL_ENV", venv)
	return func() {
		os.Setenv("PATH", path)
		if os.Unsetenv("VIRTUAL_ENV"); wasActive {
			os.Setenv("VIRTUAL_ENV", before)
		}
	}
}
