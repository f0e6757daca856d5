package oracle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"opreduce/internal/tools"
	"opreduce/reduce"
)

// Convert runs spec's command, in which {} is a file with the given content, and
// returns all of its standard output.
func (p *Pool) Convert(ctx context.Context, spec Spec, content string) (string, error) {
	spec.Kind, spec.Require, spec.GPUsPerRun = Command, nil, 0
	tool, err := spec.findProgram(spec.Args[0])
	if err != nil {
		return "", err
	}
	spec.Args = append([]string{"/bin/sh", "-c", `exec "$@" >"$OPREDUCE_OUT/out"`, "sh", tool}, spec.Args[1:]...)
	req := request{Spec: spec, Step: stepMain, Candidate: reduce.Candidate{Text: reduce.Text{content}}, Timeout: firstRunLimit}
	obs, err := p.machine.run(ctx, req, placement{})
	switch {
	case err != nil:
		return "", err
	case !obs.succeeded():
		return "", fmt.Errorf("%s: %s", tool, signatureOf(spec, obs))
	}
	return string(obs.Files["out"]), nil
}

// Decode returns the text of MLIR bytecode, or of an HLO proto or snapshot, from the
// first tool at hand that can read it.
func (p *Pool) Decode(ctx context.Context, spec Spec, content string) (string, error) {
	readers := [][]string{{spec.Python, p.machine.script("decode.py"), placeholder}}
	advice := "install jaxlib (`pip install jax`), or dump it as text (--xla_dump_hlo_as_text)"
	if spec.Format == "mlir" {
		advice = "print it as text with a tool that knows its dialects, as in `iree-opt FILE -o FILE.mlir`"
		opts := []string{"iree-opt", "mlir-opt"}
		if spec.Kind == Command && tools.IsOpt(spec.tool()) {
			opts = slices.Insert(opts, 0, spec.Args[tools.Position(spec.Args)])
		}
		for _, opt := range opts {
			readers = append(readers, []string{opt, "--allow-unregistered-dialect", placeholder})
		}
		if !strings.Contains(content[:min(len(content), 64)], "StableHLO") { // only jaxlib undoes its versioning
			readers = append(readers[1:], readers[0])
		}
	}
	var failures []error
	for _, spec.Args = range readers {
		text, err := p.Convert(ctx, spec, content)
		if err == nil || ctx.Err() != nil {
			return text, err
		}
		if setup := (*SetupError)(nil); !errors.As(err, &setup) {
			failures = append(failures, err)
		}
	}
	problem := "the input is binary, and no tool here could read it"
	if failures != nil {
		problem += "\n" + indent(errors.Join(failures...).Error())
	}
	return "", setupError(problem, advice)
}
