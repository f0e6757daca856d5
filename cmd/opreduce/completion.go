package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"opreduce/job"
)

// After --, and for anything else, the shell completes file names.
const bashCompletion = `_opreduce() {
  local current=${COMP_WORDS[COMP_CWORD]} words= word flags='%s'
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $word in
      --) return ;;
%s    esac
  done
  case ${COMP_WORDS[COMP_CWORD-1]} in
    --format) words='hlo mlir python text' ;;
    --oracle) words='xla run_hlo_module iree triton python' ;;
    --device) words='auto cpu cuda rocm' ;;
    completion) words='bash zsh fish' ;;
    *) if [[ $current == -* ]]; then words=$flags; elif [[ $COMP_CWORD == 1 && -n $current ]]; then words='%s'; fi ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
  if [[ $COMP_CWORD == 1 && ${#COMPREPLY[@]} != 0 && $current != -* ]]; then COMPREPLY+=($(compgen -f -- "$current")); fi
}
complete -o default -F _opreduce opreduce
`

func flagWords(flags []cli.Flag) string {
	var words []string
	for _, flag := range flags {
		words = append(words, "--"+flag.Names()[0])
	}
	return strings.Join(words, " ")
}

func (inv *invocation) completion(c *cli.Context) (err error) {
	var cases string
	var names []string
	for _, command := range c.App.Commands {
		cases += fmt.Sprintf("      %s) flags='%s' ;;\n", command.Name, flagWords(command.Flags))
		names = append(names, command.Name)
	}
	script := fmt.Sprintf(bashCompletion, flagWords(c.App.Flags), cases, strings.Join(names, " "))
	switch {
	case slices.Equal(inv.operands, []string{"zsh"}):
		script = "autoload -U +X bashcompinit && bashcompinit\n" + script
	case slices.Equal(inv.operands, []string{"fish"}):
		if script, err = c.App.ToFishCompletion(); err != nil {
			return err
		}
		script = strings.ReplaceAll(script, " -f ", " ") // file names are wanted nearly everywhere
	case !slices.Equal(inv.operands, []string{"bash"}):
		return job.UsageError("usage: opreduce completion bash|zsh|fish")
	}
	_, err = fmt.Print(script)
	return stdoutError(err)
}
