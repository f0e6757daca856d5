// Command bench measures opreduce and other reducers on the cases in testdata.
// Run it with `make bench`. Finished runs are kept, so it resumes; docs/benchmark.md
// has the method.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"opreduce/internal/cases"
)

// The other reducers take their whole cap on most cases, so by default they run on
// one case of each format: the one whose check is quickest, which favours them.
var peerCases = []string{"hlo-async-convert", "mlir-tosa-pad-verifier", "py-jax-complex-iota-abort"}

const casesDir = "testdata/cases"

type bench struct {
	dir, binary string
	cap         time.Duration
	cpus        string
}

func main() {
	log.SetFlags(log.Ltime)
	var b bench
	flag.StringVar(&b.dir, "dir", "build/bench", "where runs are kept")
	flag.StringVar(&b.binary, "opreduce", "bin/opreduce", "the binary to measure")
	flag.DurationVar(&b.cap, "cap", 10*time.Minute, "the time that a reducer gets for a case")
	flag.StringVar(&b.cpus, "cpus", "", "pin every run to these CPUs, as taskset lists them")
	onlyCase := flag.String("case", "", "run only the cases that match this glob")
	onlyReducer := flag.String("reducer", "", "run only the reducers that match this glob, or none")
	all := flag.Bool("all", false, "run the other reducers on every case")
	again := flag.Bool("again", false, "repeat finished runs")
	seed := flag.Int("seed", 0, "draw cases with this seed, and run opreduce on those in place of the known ones")
	count := flag.Int("count", 50, "how many cases to draw")
	plot := flag.String("plot", "", "write a plot of size over time to this SVG file")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	check(absolute(&b.dir, &b.binary))
	every, err := cases.All(casesDir)
	if *seed > 0 {
		every, err = b.draw(ctx, *seed, *count)
		*onlyReducer = cmp.Or(*onlyReducer, asUser)
	}
	check(err)
	for _, r := range reducers {
		for _, c := range every {
			wanted := matches(*onlyCase, c.Name) && matches(*onlyReducer, r.name) && r.suits(c) &&
				(!r.peer || r.compiler != "" || *all || *onlyCase != "" || slices.Contains(peerCases, c.Name))
			if wanted && (*again || !b.finished(c, r)) {
				log.Printf("%s on %s", r.name, c.Name)
				check(b.run(ctx, c, r))
			}
		}
	}
	if *onlyCase == "" && matches(*onlyReducer, "speed-up") {
		check(b.measureSpeedUp(ctx, *again))
	}
	results, err := b.results(every)
	check(err)
	fmt.Print(tables(results), b.speedUpTable())
	if *plot != "" {
		check(os.WriteFile(*plot, []byte(plotSizes(results, b.cap)), 0o666))
	}
}

func matches(glob, name string) bool {
	ok, _ := filepath.Match(glob, name) // a bad glob matches nothing
	return glob == "" || ok
}

func absolute(paths ...*string) (err error) {
	for _, path := range paths {
		if *path, err = filepath.Abs(*path); err != nil {
			return err
		}
	}
	return nil
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
