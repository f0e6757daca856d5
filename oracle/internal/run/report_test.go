package run

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"opreduce/internal/testenv"
	"opreduce/oracle/internal/scripts"
)

const describeReport = `
import typing
def describe(kind):
    inner = [part for part in typing.get_args(kind) if part is not type(None)]
    if typing.is_typeddict(kind):
        return {name: describe(part) for name, part in typing.get_type_hints(kind).items()}
    if typing.get_origin(kind) in (list, dict):
        return "any" if inner[-1] is Any else typing.get_origin(kind).__name__ + " of " + describe(inner[-1])
    return describe(inner[0]) if inner else kind.__name__
print(json.dumps(describe(Report)))`

func describe(t reflect.Type) any {
	switch t.Kind() {
	case reflect.Pointer:
		return describe(t.Elem())
	case reflect.Struct:
		fields := map[string]any{}
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			fields[name] = describe(field.Type)
		}
		return fields
	case reflect.Slice, reflect.Map:
		if t == reflect.TypeFor[json.RawMessage]() {
			return "any"
		}
		return map[reflect.Kind]string{reflect.Slice: "list of ", reflect.Map: "dict of "}[t.Kind()] + describe(t.Elem()).(string)
	}
	return map[reflect.Kind]string{reflect.String: "str", reflect.Bool: "bool", reflect.Float64: "float", reflect.Int: "int"}[t.Kind()]
}

func TestGoAndPythonDeclareTheSameReport(t *testing.T) {
	printed, err := exec.Command(testenv.Venv(t, "python"), "-c", scripts.Source("report.py")+describeReport).CombinedOutput()
	var inPython any
	if err != nil || json.Unmarshal(printed, &inPython) != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	if inGo := describe(reflect.TypeFor[Report]()); !reflect.DeepEqual(inGo, inPython) {
		t.Errorf("Go has\n%v\nand Python\n%v", inGo, inPython)
	}
}

func TestLaterPiecesOfAReportOverride(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.json")
	pieces := `{"versions": {"jax": "1"}, "phase": "compile", "setup": {"problem": "for now"}}
{"versions": {"flax": "2"}, "phase": "run", "setup": null, "refused": "/scratch/x"}
{"phase": "refer`
	if err := os.WriteFile(path, []byte(pieces), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := readReport(path, strings.NewReplacer("/scratch", "/home").Replace)
	if want := (Report{Versions: map[string]string{"jax": "1", "flax": "2"}, Phase: Running, Refused: "/home/x"}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestStandardErrorBelongsToTheTool(t *testing.T) {
	local, err := NewLocal()
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	script := `echo '{"phase": "run"}' >> "$OPREDUCE_REPORT"; echo '{"phase": "verify"}' >&2; exit 4`
	out, err := local.Run(t.Context(), Request{Name: "in.txt", Dir: t.TempDir(), Command: Command{Args: []string{"sh", "-c", script}}})
	if err != nil || out.Report.Phase != Running || out.Stderr != `{"phase": "verify"}`+"\n" || out.Status != 4 {
		t.Errorf("got %+v, %v", out, err)
	}
}
