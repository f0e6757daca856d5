package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFor returns the flags of a subcommand, or of "reduce", the default one.
func flagsFor(command string) (flags []cli.Flag) {
	category, wanted := "", false
	group := func(name, commands string) {
		category, wanted = name, slices.Contains(strings.Fields(commands), command)
	}
	add := func(flag cli.Flag) {
		if wanted {
			flags = append(flags, flag)
		}
	}
	text := func(name, usage string, aliases ...string) {
		add(&cli.StringFlag{Name: name, Usage: usage, Aliases: aliases, Category: category})
	}
	list := func(name, usage string) {
		add(&cli.StringSliceFlag{Name: name, Usage: usage + " (repeatable)", Category: category, KeepSpace: true})
	}
	toggle := func(name, usage string, aliases ...string) {
		add(&cli.BoolFlag{Name: name, Usage: usage, Aliases: aliases, Category: category, DisableDefaultText: true})
	}
	const (
		running = "1. How a candidate runs"
		bug     = "2. What the bug is"
		search  = "3. The reduction"
		where   = "4. Where candidates run"
		output  = "5. Output"
		history = "6. Which releases are searched"
		all     = "reduce check bisect triage"
	)

	group(running, all+" doctor")
	text("python", "the interpreter at `PATH` (default: the active environment's)")
	group(running, all)
	text("format", "read the input as `FORMAT`: hlo, mlir, python or text (default: from its content)")
	text("oracle", "use the built-in oracle `NAME`: "+strings.Join(builtInOracles(), ", "))
	list("oracle-arg", "give `ARG` to the built-in oracle's tool")
	text("test", "use your own `SCRIPT`, which exits 0 if its argument is interesting")
	toggle("invert", "the test exits non-zero if interesting, as for mlir-reduce")
	list("require", "a shell `COMMAND` that must succeed first, on every candidate")
	text("timeout", "limit one run to `DURATION`; if the input takes longer, the hang is the bug")
	text("memory-limit", "limit one run to `SIZE` of memory, such as 8G")
	text("disk-limit", "limit one run's scratch files to `SIZE` (default: a quarter of the free space)")

	group(bug, all)
	text("expect", "the input must fail as in the saved `LOG`")
	text("match", "the output must match `REGEX`, in place of the automatic signature")
	toggle("compare", "the bug is a wrong result")
	text("rtol", "the relative `TOLERANCE` of --compare (default: by element type)")
	text("atol", "the absolute `TOLERANCE` of --compare (default: by element type)")
	toggle("nan", "the bug is a NaN or an infinity that the reference does not give")
	text("slower-than", "the bug is a compile or a run slower than `LIMIT`: a time such as 30s, or a factor over the reference such as 10x")
	text("baseline", "every candidate must pass under `OTHER`: another version's Python, or a command in quotes")
	group(bug, "check")
	text("like", "exit 0 only if the input would be accepted while reducing `FILE`")

	group(search, "reduce triage")
	text("keep", "never remove ops that match `REGEX`")
	toggle("keep-command", "leave the command's flags and XLA_FLAGS alone")
	text("time-limit", "stop a reduction after `DURATION`, with the best result so far")
	text("retry-for", "wait up to `DURATION` for a tool that has stopped working (default: 30s)")
	toggle("fresh", "ignore the saved state of an earlier run")
	text("save-others", "keep other failures met on the way in `DIR`")

	group(where, all)
	text("jobs", "make `N` runs at once (default: what the cores, GPUs and memory allow)", "j")
	text("device", "run on `DEVICE`: auto, cpu, cuda, rocm or vulkan (default: auto)")
	text("target", "only compile, for a `GPU` that need not be here: h100, a100, b200, sm_80, gfx942 or a target config")
	text("gpus", "use only the GPUs in `LIST`, by index or UUID")
	text("gpus-per-run", "give each run `N` GPUs (default: what the module asks for)")
	text("launcher", "start the -j workers through `COMMAND`, such as srun or ssh")
	text("worker", "the `PATH` of opreduce where the launcher runs it (default: this one's)")

	group(output, "reduce")
	text("output", "write the result to `PATH` (default: NAME.reduced.EXT), or - for standard output", "o")
	toggle("no-lower", "write no IR repro for a script that fails in XLA or IREE")
	toggle("diff", "show what was removed")
	group(output, "reduce check bisect")
	text("report", "write a bug report in Markdown to `FILE`")
	text("emit-test", "write a regression test to `PATH`: for pytest if that ends in .py, and otherwise for lit")
	group(output, "triage")
	text("output", "write the bugs to the folder `PATH` (default: triage)", "o")
	toggle("fail-on-new", "exit 4 if there is a bug that the folder did not have")
	group(output, all)
	toggle("json", "print the outcome as one JSON object")
	toggle("quiet", "print only errors", "q")
	toggle("verbose", "print the lines that the signature came from, and the verdict on every candidate", "v")

	group(history, "reduce")
	toggle("bisect", "also find the releases between which the result fails")
	group(history, "reduce bisect")
	text("package", "search the releases of `NAME`: jax, tensorflow, iree, torch or another package (default: what the input uses)")
	text("from", "try no release before `VERSION`")
	text("to", "try no release after `VERSION`")
	list("with", "also install `REQUIREMENT` beside each release")
	return flags
}
