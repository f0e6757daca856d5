package regress

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"opreduce/cmd/internal/report"
	"opreduce/internal/shell"
	"opreduce/internal/tools"
	"opreduce/oracle"
)

// These stand in a command for what each kind of test spells in its own way.
const (
	theProgram = "OPREDUCE_PROGRAM"
	theFolder  = "OPREDUCE_FOLDER" // the test's own
	theScratch = "OPREDUCE_SCRATCH"
	thePython  = "OPREDUCE_PYTHON"
)

var (
	versionSuffix = regexp.MustCompile(`-\d+$`)
	thresholds    = []string{"f16", "bf16", "f32", "f64"}
)

// programName stands for the program's path. It has the extension by which a tool may choose its parser.
func (w writer) programName() string {
	return theProgram + filepath.Ext(report.ReproName(w.Details.Spec.Name, w.Format))
}

// commands returns the shell commands that succeed once the bug is mended, as they run on another machine.
func (w writer) commands() ([]string, error) {
	replay := w.Details.Replay(w.programName())
	tree, err := syntax.NewParser().Parse(strings.NewReader(replay), "")
	if err != nil {
		return nil, err
	}
	for node := range syntax.Preorder(tree) {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			w.makePortable(call)
		}
	}
	var commands []string
	for _, statement := range chained(tree.Stmts...) {
		var line strings.Builder
		if err := syntax.NewPrinter(syntax.SingleLine(true), syntax.SpaceRedirects(true)).Print(&line, statement); err != nil {
			return nil, err
		}
		commands = append(commands, strings.TrimSpace(line.String()))
	}
	return commands, nil
}

// chained takes apart the statements that && joins. It drops `time`, since a test keeps time by itself.
func chained(statements ...*syntax.Stmt) (parts []*syntax.Stmt) {
	for _, statement := range statements {
		if both, ok := statement.Cmd.(*syntax.BinaryCmd); ok && both.Op == syntax.AndStmt && !statement.Negated {
			parts = append(parts, chained(both.X, both.Y)...)
		} else if timed, ok := statement.Cmd.(*syntax.TimeClause); ok && timed.Stmt != nil {
			inner := []*syntax.Stmt{timed.Stmt}
			if group, ok := timed.Stmt.Cmd.(*syntax.Subshell); ok {
				inner = group.Stmts
			}
			parts = append(parts, chained(inner...)...)
		} else {
			parts = append(parts, statement)
		}
	}
	return parts
}

// makePortable names a compiler as its own tests do, and the user's files by their paths from the test.
func (w writer) makePortable(call *syntax.CallExpr) {
	words := make([]string, len(call.Args))
	for i, arg := range call.Args {
		words[i], _ = expand.Literal(nil, arg) // a word that needs a shell is left as it is
	}
	at := tools.Position(words)
	for i, word := range words {
		switch name := filepath.Base(word); {
		case i == at && tools.IsPython(name):
			call.Args[i] = literal(thePython)
		case i == at && (tools.IsOpt(name) || strings.HasPrefix(name, "iree-") || name == "hlo-opt" || name == string(oracle.RunHLOModule)):
			call.Args[i] = literal(shell.Quote(versionSuffix.ReplaceAllString(name, "")))
		case i > 0 && words[i-1] == "-o":
		case (i != at || strings.Contains(word, "/")) && !filepath.IsAbs(word) && tools.IsFile(filepath.Join(w.Details.Spec.Dir, word)):
			folder, _ := filepath.Abs(filepath.Dir(w.path)) // fails only without a working folder, which is checked
			path, _ := filepath.Rel(folder, filepath.Join(w.Details.Spec.Dir, word))
			call.Args[i] = literal(theFolder + "/" + shell.Quote(path))
		}
	}
	isExpectation := func(word string) bool { return strings.HasPrefix(word, "--expected_output=") }
	if rtol, atol := w.tolerances(); rtol != "" && slices.ContainsFunc(words, isExpectation) { // iree-run-module's
		call.Args = append(call.Args, literal("--expected_rtol="+rtol))
		for _, kind := range thresholds {
			if strings.Contains(w.program(), kind) {
				call.Args = append(call.Args, literal("--expected_"+kind+"_threshold="+atol))
			}
		}
	}
	if call.Assigns != nil { // lit's own shell has no assignments
		settings := []*syntax.Word{literal("env")}
		for _, assign := range call.Assigns {
			setting := literal(assign.Name.Value + "=")
			if assign.Value != nil {
				setting.Parts = append(setting.Parts, assign.Value.Parts...)
			}
			settings = append(settings, setting)
		}
		call.Assigns, call.Args = nil, append(settings, call.Args...)
	}
}

func literal(text string) *syntax.Word {
	return &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: text}}}
}

// succeedsWhileBuggy reports whether the last command is a test of the user's that exits 0 on the bug.
func (w writer) succeedsWhileBuggy() bool {
	return w.Details.Spec.Traits().Decides && !w.Details.Spec.Invert
}

// mustSucceed reports whether a mended compiler exits with 0. It need not if the user's pattern alone is the bug.
func (w writer) mustSucceed() bool { return w.cfg.Oracle.Match == nil || w.Details.Evidence.Silent }
