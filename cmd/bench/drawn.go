package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"opreduce/internal/cases"
)

// draw returns the cases of a seed, and first makes those that are not there yet.
func (b bench) draw(ctx context.Context, seed, count int) ([]benchCase, error) {
	dir := filepath.Join(b.dir, "drawn", strconv.Itoa(seed))
	cmd := exec.CommandContext(ctx, os.Getenv("JAX_PYTHON"), "-B", "tools/draw/draw_cases.py", casesDir, dir, strconv.Itoa(seed), strconv.Itoa(count))
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("drawing cases with $JAX_PYTHON, which `make bench` sets: %w", err)
	}
	drawn, err := cases.All(dir)
	return drawn[:min(len(drawn), count)], err
}

func isDrawn(c benchCase) bool { return strings.HasPrefix(c.Name, "drawn-") }

// drawnTable has a row for each trigger.
func drawnTable(drawn []result) string {
	if len(drawn) == 0 {
		return ""
	}
	table := "\n### Drawn cases\n\n| Trigger " + figuresHeading
	var triggers []string
	byTrigger := map[string][]result{}
	for _, r := range drawn {
		trigger := strings.SplitN(r.Name, "-", 4)[3] // after drawn-SEED-NUMBER
		if byTrigger[trigger] = append(byTrigger[trigger], r); len(byTrigger[trigger]) == 1 {
			triggers = append(triggers, trigger)
		}
	}
	for _, trigger := range triggers {
		table += "| " + trigger + " " + figures(byTrigger[trigger])
	}
	return table + "| all " + figures(drawn)
}
