package bisect

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"

	"opreduce/internal/tools"
)

// uvVariables gives uv's variable for each of pip's settings that says where packages come from.
var uvVariables = [][2]string{
	{"index-url", "UV_DEFAULT_INDEX"}, {"extra-index-url", "UV_EXTRA_INDEX_URL"}, {"find-links", "UV_FIND_LINKS"},
	{"trusted-host", "UV_INSECURE_HOST"}, {"cert", "SSL_CERT_FILE"}, {"client-cert", "SSL_CLIENT_CERT"},
}

var pipSetting = regexp.MustCompile(`(?m)^(global|install)\.([\w-]+)='(.*)'$`)

// pipSettings returns the variables that send uv to pip's index, unless uv has an index of
// its own. They may hold passwords, which a command line would show to other users.
func (in *installer) pipSettings(ctx context.Context) (env []string) {
	if in.uvHasIndex(ctx) {
		return nil
	}
	settings := in.pipFiles(ctx)
	setting := func(name string) string {
		if value, ok := os.LookupEnv("PIP_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))); ok {
			return value
		}
		return settings[name]
	}
	for _, names := range uvVariables {
		value := strings.TrimSpace(setting(names[0]))
		if names[0] == "find-links" {
			// pip passes over a folder that is not there, and uv does not.
			value = strings.Join(slices.DeleteFunc(strings.Fields(value), isAbsentFolder), ",")
		}
		if value != "" && os.Getenv(names[1]) == "" {
			env = append(env, names[1]+"="+value)
		}
	}
	if setting("extra-index-url") != "" && os.Getenv("UV_INDEX_STRATEGY") == "" {
		env = append(env, "UV_INDEX_STRATEGY=unsafe-best-match") // pip takes all its indexes as one
	}
	in.noIndex = slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(setting("no-index")))
	return env
}

func isAbsentFolder(link string) bool {
	_, err := os.Stat(link)
	return err != nil && !strings.Contains(link, "://")
}

// pipFiles returns what pip's configuration files say about installing.
func (in *installer) pipFiles(ctx context.Context) map[string]string {
	settings := map[string]string{}
	for python := range in.pythons { // an environment that uv has made has no pip
		if listing, err := tools.Output(command(ctx, python.path, "-I", "-m", "pip", "config", "list")); err == nil {
			for _, m := range pipSetting.FindAllStringSubmatch(listing, -1) { // "install" is listed last, and wins
				settings[m[2]] = strings.ReplaceAll(m[3], `\n`, " ")
			}
			break
		}
	}
	return settings
}

// uvHasIndex reports whether uv's variables or files change where it looks for packages.
func (in *installer) uvHasIndex(ctx context.Context) bool {
	args := []string{"pip", "compile", "-", "--offline", "--no-header", "--emit-index-url", "--emit-find-links", "--python", in.own.path}
	plain := in.command(ctx, append(args, "--no-config")...)
	plain.Env = slices.DeleteFunc(plain.Env, func(setting string) bool { return strings.HasPrefix(setting, "UV_") })
	byDefault, _ := tools.Output(plain)
	configured, _ := tools.Output(in.command(ctx, args...)) // what is wrong with its settings shows in its next run
	return configured != byDefault
}
