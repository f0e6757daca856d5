package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var jobCounts = []int{1, 8, 16}

// A chainBug is a stand-in for a bug that needs some ops of a chain of a thousand.
type chainBug struct {
	needed []int
	// standsOut gives the needed ops opcodes of their own. Otherwise only their operands differ from the others'.
	standsOut bool
}

var chainBugs = []chainBug{
	{[]int{137, 512, 890}, true},
	{[]int{137, 512, 890}, false},
	{[]int{61, 137, 298, 405, 512, 733, 760, 890}, false},
}

func (c chainBug) String() string {
	if c.standsOut {
		return fmt.Sprint(len(c.needed), " rare ops")
	}
	return fmt.Sprint(len(c.needed), " ops like the rest")
}

// files returns the module, and a test that takes a second. It runs without Python,
// so that no verifier competes for the cores.
func (c chainBug) files() (module, test string) {
	module, test = "HloModule m\n\nENTRY main {\n  v0 = f32[] parameter(0)\n", "#!/bin/sh\nsleep 1\ntrue"
	for i := 1; i <= 1000; i++ {
		op, sign := []string{"add", "multiply", "maximum"}[i%3], fmt.Sprintf("constant(%d)", i)
		module += fmt.Sprintf("  c%d = f32[] %s\n", i, sign)
		if at := slices.Index(c.needed, i); at >= 0 {
			if c.standsOut {
				op = []string{"atan2", "power", "remainder"}[at]
				sign = op + "("
			}
			test += fmt.Sprintf(` && grep -qF '%s' "$1"`, sign)
		}
		module += fmt.Sprintf("  v%d = f32[] %s(v%d, c%d)\n", i, op, i-1, i)
	}
	return module + "}\n", test + "\n"
}

func (b bench) speedUpDir(bug chainBug, jobs int) string {
	return filepath.Join(b.dir, "speed-up", strings.ReplaceAll(bug.String(), " ", "-"), fmt.Sprint(jobs))
}

func (b bench) measureSpeedUp(ctx context.Context, again bool) error {
	for _, bug := range chainBugs {
		for _, jobs := range jobCounts {
			if dir := b.speedUpDir(bug, jobs); again || read(filepath.Join(dir, "done.json")) == "" {
				if err := b.reduceChain(ctx, bug, jobs, dir); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (b bench) reduceChain(ctx context.Context, bug chainBug, jobs int, dir string) error {
	module, test := bug.files()
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o777),
		os.WriteFile(filepath.Join(dir, "test"), []byte(test), 0o777),
		os.WriteFile(filepath.Join(dir, "chain.hlo"), []byte(module), 0o666)); err != nil {
		return err
	}
	done, err := b.execute(ctx, []string{b.binary, fmt.Sprint("-j", jobs), "-v", "--python", "/bin/false", "--test", "./test", "chain.hlo"}, dir, dir, "")
	if err != nil {
		return err
	}
	return done.save(dir)
}

func (b bench) speedUpTable() string {
	table := "\n### Parallel speed-up\n\n| The bug needs | Jobs | Seconds | Speed-up | Same result |\n|---|--:|--:|--:|---|\n"
	for _, bug := range chainBugs {
		var serial record
		result := func(jobs int) string { return read(filepath.Join(b.speedUpDir(bug, jobs), "chain.reduced.hlo")) }
		for _, jobs := range jobCounts {
			var done record
			if json.Unmarshal([]byte(read(filepath.Join(b.speedUpDir(bug, jobs), "done.json"))), &done) != nil {
				return ""
			}
			if jobs == 1 {
				serial = done
			}
			table += fmt.Sprintf("| %s | %d | %.1f | %.1fx | %t |\n", bug, jobs, done.Seconds, serial.Seconds/done.Seconds, result(jobs) == result(1))
		}
	}
	return table
}
