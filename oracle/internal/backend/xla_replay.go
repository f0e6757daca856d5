package backend

import (
	_ "embed"
	"encoding/json"
	"regexp"
	"strings"
	"text/template"

	"opreduce/internal/frameworks"
	"opreduce/internal/shell"
	"opreduce/oracle/internal/run"
	"opreduce/oracle/internal/scripts"
)

// xlaReplay holds what the script needs. The helper reports the fields that have JSON
// names. Apart from Main and Stub, its strings are Python expressions.
type xlaReplay struct {
	Main           string `json:"main"` // the function that was renamed to @main
	Stub           string `json:"stub"`
	Wrapped        string `json:"wrapped"` // the module behind an entry that can be given arguments
	Flags          string `json:"flags"`
	ReferenceFlags string `json:"reference_flags"`
	Tolerances     string `json:"tolerances"`
	Partitions     int    `json:"partitions"`
	Replicas       int    `json:"replicas"`
	SPMD           bool   `json:"spmd"`
	Shardy         bool   `json:"shardy"`
	LAPACK         bool   `json:"lapack"`
	Settings       string `json:"settings"` // set if the module went to a GPU plugin
	JAXKernels     bool   `json:"jax_kernels"`
	TargetModel    string `json:"target_model"`
	TargetConfig   string `json:"target_config"`
	Prints         bool   `json:"prints"` // the results are for the reader to hold against the baseline's

	Platform                             string `json:"platform"`
	HLO, Runs, Compare, Data, NaN, Timed bool
}

//go:embed xla_replay.tmpl
var xlaScriptSource string

// An embedded module follows the ones that it imports, and is not the first in its file.
var localImport = regexp.MustCompile(`(?m)^from (?:__future__|pjrt) import .*\n+`)

func embeddedModule(name string) string {
	return localImport.ReplaceAllString(scripts.Source(name), "")
}

var xlaScript = template.Must(template.New("").Funcs(template.FuncMap{
	"module":  embeddedModule,
	"compare": func() string { return frameworks.CompareSource },
}).Parse(xlaScriptSource))

func (xla) Replay(p Plan, out *run.Outcome, path string) []string {
	r := xlaReplay{Flags: "[]", Partitions: 1, Replicas: 1}
	_ = json.Unmarshal(out.Report.Replay, &r) // a run that failed early has reported nothing
	r.Platform, r.HLO, r.Data = out.Report.Device, p.Format == "hlo", len(p.Candidate.Files) > 0
	r.Runs, r.Compare = !out.Report.Phase.BeforeRunning(), r.Tolerances != ""
	r.NaN, r.Timed = p.NaN, p.IsSlow()
	var script strings.Builder
	_ = xlaScript.Execute(&script, r) // a builder cannot fail, and the template is tested
	return []string{shell.Join(shortest(p.Python), "-", path) + " <<'EOF'\n" + script.String() + "EOF"}
}
