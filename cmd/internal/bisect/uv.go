package bisect

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"opreduce/internal/tools"
	"opreduce/oracle"
)

// An installer runs uv, with a cache of opreduce's own.
type installer struct {
	uv, cache string
	// own is the user's interpreter. Looking for the others takes seconds, so it is put off.
	own    interpreter
	others func() []interpreter
	// index holds the variables that give pip's settings to uv.
	index []string
	// noIndex is pip's setting of that name, for which uv has no variable.
	noIndex bool
	// precompiles says that runs are timed, so that their imports must not compile bytecode.
	precompiles bool
}

func newInstaller(ctx context.Context, python string, say func(string, ...any)) (*installer, error) {
	cache, err := os.UserCacheDir()
	if cache = filepath.Join(cache, "opreduce", "bisect"); err == nil {
		err = os.MkdirAll(cache, 0o777)
	}
	if err != nil {
		return nil, &oracle.SetupError{Problem: fmt.Sprintf("there is no folder for releases: %v", err), Advice: "point XDG_CACHE_HOME at one"}
	}
	own, ok := describePython(python)
	if !ok {
		return nil, &oracle.SetupError{Problem: "cannot run Python (" + python + ")", Advice: "install Python 3.9 or later, or pass --python PATH"}
	}
	in := &installer{cache: cache, own: own}
	if in.uv, err = in.findUV(ctx, say); err != nil {
		return nil, err
	}
	in.others = sync.OnceValue(func() []interpreter { return in.otherPythons(ctx) })
	in.index = in.pipSettings(ctx)
	return in, context.Cause(ctx)
}

// findUV returns the user's uv, or else one that their pip has put in the cache.
func (in *installer) findUV(ctx context.Context, say func(string, ...any)) (string, error) {
	python, folder := in.own.path, filepath.Join(in.cache, "tools")
	own := filepath.Join(folder, "bin", "uv")
	for _, name := range []string{"uv", filepath.Join(filepath.Dir(python), "uv"), own} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	say("installing uv in %s", folder)
	_, err := tools.Output(command(ctx, python, "-I", "-m", "pip", "install", "--only-binary", ":all:", "--upgrade", "--target", folder, "uv"))
	if ctx.Err() == nil && (err != nil || !tools.IsFile(own)) {
		return "", &oracle.SetupError{Problem: fmt.Sprintf("bisect needs uv, and pip could not install it: %v", err), Advice: "put uv on PATH", Missing: true}
	}
	return own, context.Cause(ctx)
}

// command returns a run of uv. It gets nothing but packages from the network.
func (in *installer) command(ctx context.Context, args ...string) *exec.Cmd {
	if in.noIndex && args[0] == "pip" {
		args = append(args, "--no-index")
	}
	cmd := command(ctx, in.uv, append([]string{"--cache-dir", filepath.Join(in.cache, "uv"), "--no-python-downloads", "--color", "never", "--no-progress"}, args...)...)
	cmd.Env = append(os.Environ(), in.index...)
	return cmd
}

func command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	return cmd
}

// isUnsatisfiable tells an index that has no such release from one that cannot be reached.
func isUnsatisfiable(err error) bool {
	return err != nil && strings.Contains(err.Error(), "No solution found")
}
