package backend

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"opreduce/oracle/internal/gpu"
	"opreduce/oracle/internal/run"
)

// fromSource says that a module is the front end's output, which has had no pass yet.
const fromSource = "--from_source"

var (
	tritonOption = regexp.MustCompile(`^-{0,2}([a-z][\w-]*)=(.*)$`)
	// A module that has layouts says this of itself.
	hasLayouts = regexp.MustCompile(`"(?:ttg|triton_gpu)\.num-warps"`)
	// The target is in an attribute of such a module, and in the pipeline of a crash reproducer.
	statedTarget = regexp.MustCompile(`\btarget"? ?= ?"?(?:cuda:(\d+)|hip:(gfx\w+))`)
	// A reproducer's pipeline holds some of the options that the kernel was compiled with.
	tritonPipeline = regexp.MustCompile(`\bpipeline: *"builtin\.module\((.*)`)
	statedOptions  = []struct {
		name    string
		pattern *regexp.Regexp
	}{
		{"num_warps", regexp.MustCompile(`convert-triton-to-tritongpu\{[^}]*\bnum-warps=(\d+)`)},
		{"num_ctas", regexp.MustCompile(`convert-triton-to-tritongpu\{[^}]*\bnum-ctas=(\d+)`)},
		{"num_stages", regexp.MustCompile(`\bnum[-_]stages=(\d+)`)},
	}
)

// Configure compiles a kernel for the GPU and with the options that its file states, unless the user gives others.
func (triton) Configure(_ context.Context, p *Plan, site Site) (err error) {
	if p.Compare {
		return run.NewProblem("the triton oracle only compiles, so there are no results to compare", "reduce the script that launches the kernel instead")
	}
	given, err := tritonFlags(p.Args)
	if err != nil {
		return err
	}
	text := p.Candidate.Text.String()
	pipeline := lastGroup(tritonPipeline, text)
	var stated []string
	for _, option := range statedOptions {
		overridden := slices.ContainsFunc(given, func(flag string) bool { return strings.HasPrefix(flag, "--"+option.name+"=") })
		if value := lastGroup(option.pattern, pipeline); value != "" && !overridden {
			stated = append(stated, "--"+option.name+"="+value)
		}
	}
	if stated != nil {
		site.Say("compiling as the reproducer was: %s", strings.Join(stated, " "))
	}
	isSource := filepath.Ext(p.Base()) == ".source" || strings.HasPrefix(pipeline, "inline")
	if isSource && !hasLayouts.MatchString(p.head()) && !slices.Contains(given, fromSource) {
		stated = append(stated, fromSource)
	}
	p.Args = slices.Concat(stated, given)

	switch m := statedTarget.FindStringSubmatch(text); {
	case p.Target != "":
	case m != nil:
		p.Target = cmp.Or(m[2], "sm_"+m[1])
	case len(p.GPUs.Devices) > 0 && p.GPUs.Devices[0].Architecture != "":
		p.Target = p.GPUs.Devices[0].Architecture
	default:
		p.Target = "h100"
		site.Say("this kernel does not say which GPU it is for; taking an H100 (see --target)")
	}
	if p.Target, err = targetFile(p.Spec); err != nil {
		return err
	}
	_, err = tritonTarget(p.Spec)
	return err
}

// tritonFlags spells the user's options as flags, which the reduction of the command can drop.
func tritonFlags(args []string) (flags []string, err error) {
	for _, arg := range args {
		if m := tritonOption.FindStringSubmatch(arg); m != nil {
			flags = append(flags, "--"+strings.ReplaceAll(m[1], "-", "_")+"="+m[2])
		} else if "--"+strings.TrimLeft(arg, "-") == fromSource {
			flags = append(flags, fromSource)
		} else {
			return nil, run.Missing(arg+" is not an option of Triton's", "give --oracle-arg NAME=VALUE, such as num_warps=8")
		}
	}
	return flags, nil
}

// tritonSettings returns the stage that a candidate is in, and the options of triton.compile.
func (p Plan) tritonSettings() (stage string, options map[string]any) {
	stage, options = "ttir", map[string]any{}
	if hasLayouts.MatchString(p.head()) {
		stage = "ttgir"
	} else if slices.Contains(p.args(), fromSource) {
		stage = "source"
	}
	for _, flag := range p.args() {
		m := tritonOption.FindStringSubmatch(flag)
		if m == nil {
			continue
		}
		options[m[1]] = m[2]
		if number, err := strconv.Atoi(m[2]); err == nil {
			options[m[1]] = number
		} else if word := strings.ToLower(m[2]); word == "true" || word == "false" {
			options[m[1]] = word == "true"
		}
	}
	return stage, options
}

func pythonDict(options map[string]any) string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		value := asJSON(options[name])
		entries = append(entries, asJSON(name)+": "+cmp.Or(map[string]string{"true": "True", "false": "False"}[value], value))
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// A gpuTarget holds the arguments of Triton's GPUTarget: a vendor, an architecture and the threads of a warp.
type gpuTarget [3]any

func (t gpuTarget) python() string {
	return fmt.Sprintf("GPUTarget(%s, %s, %s)", asJSON(t[0]), asJSON(t[1]), asJSON(t[2]))
}

var (
	amdArchitectures = map[string]string{
		"mi100": "gfx908", "mi210": "gfx90a", "mi250": "gfx90a", "mi250x": "gfx90a", "mi300": "gfx942", "mi300a": "gfx942",
		"mi300x": "gfx942", "mi325x": "gfx942", "mi350x": "gfx950", "mi355x": "gfx950",
	}
	nvidiaArchitecture = regexp.MustCompile(`^(?:sm_?|cuda:)(\d{2,3})a?$`)
	amdArchitecture    = regexp.MustCompile(`^(?:hip:)?(gfx[\da-f]{3,4})$`)
)

func tritonTarget(s Spec) (gpuTarget, error) {
	_, name := ireeTarget(s)
	if capability, err := strconv.Atoi(lastGroup(nvidiaArchitecture, name)); err == nil {
		return gpuTarget{gpu.CUDA, capability, 32}, nil
	}
	switch architecture := cmp.Or(amdArchitectures[name], lastGroup(amdArchitecture, name)); {
	case strings.HasPrefix(architecture, "gfx9"):
		return gpuTarget{"hip", architecture, 64}, nil
	case architecture != "":
		return gpuTarget{"hip", architecture, 32}, nil
	}
	return gpuTarget{}, run.Missing("Triton does not know a GPU called "+s.Target,
		"give --target an architecture such as sm_90 or gfx942, or a model such as a100, h100, b200 or mi300x")
}
