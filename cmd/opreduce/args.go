package main

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"opreduce/job"
)

var joinedValue = regexp.MustCompile(`^-(j)(\d+)$`)

// arrange rewrites the arguments as package cli wants them: the subcommand, then
// its flags. The operands and the user's command go to inv.
func (inv *invocation) arrange(app *cli.App, args []string) ([]string, error) {
	if end := slices.Index(args, "--"); end >= 0 {
		args, inv.command = args[:end], args[end+1:]
	}
	inv.json = slices.Contains(args, "--json") // also if the rest cannot be parsed
	takesValue := map[string]bool{"h": false, "help": false, "version": false}
	for _, command := range []string{"reduce", "check", "bisect", "triage"} {
		for _, flag := range flagsFor(command) {
			for _, name := range flag.Names() {
				takesValue[name] = flag.(cli.DocGenerationFlag).TakesValue()
			}
		}
	}
	var subcommand, flags []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, _, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		wantsValue, known := takesValue[name]
		_, statErr := os.Lstat(arg)
		switch m := joinedValue.FindStringSubmatch(arg); {
		case m != nil:
			flags = append(flags, "-"+m[1], m[2])
		case arg == "help" && statErr != nil && subcommand == nil:
			flags = append(flags, "--help")
		case subcommand == nil && inv.operands == nil && app.Command(arg) != nil:
			subcommand = []string{arg}
		case arg == "-" || !strings.HasPrefix(arg, "-") || !known && statErr == nil:
			inv.operands = append(inv.operands, arg)
		case !known:
			return nil, job.UsageError("unknown flag " + arg + "; the flags of your own command go after --, and --help lists opreduce's")
		case wantsValue && !joined && i+1 == len(args):
			return nil, job.UsageError(arg + " needs a value; see opreduce --help")
		case wantsValue && !joined:
			flags = append(flags, arg, args[i+1])
			i++
		default:
			flags = append(flags, arg)
		}
	}
	if inv.command != nil && len(inv.command) == 0 {
		return nil, job.UsageError("no command follows --; give the one that fails, or leave -- out")
	}
	return append(subcommand, flags...), nil
}
