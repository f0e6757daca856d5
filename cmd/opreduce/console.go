package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"opreduce/internal/printable"
	"opreduce/job"
	"opreduce/oracle"
	"opreduce/reduce"
)

// A console shows progress: as a bar on a terminal, and as plain lines in a log.
type console struct {
	out            *os.File
	terminal       bool
	quiet, verbose bool
	// stop cancels the work if out is a pipe that has been closed.
	stop    func(error)
	started time.Time

	mu       sync.Mutex
	bar      *progressbar.ProgressBar
	barTicks chan struct{}
	status   string
	pass     string
	firstOps int
	lastLine time.Time
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(file *os.File) bool { return isTerminal(file) && os.Getenv("NO_COLOR") == "" }

func newConsole(out *os.File, stop func(error)) *console {
	return &console{out: out, terminal: isTerminal(out), stop: stop, started: time.Now()}
}

// write prints a line above the bar. The caller holds the lock.
func (c *console) write(text string) {
	if c.bar != nil {
		_ = c.bar.Clear() // if this fails, so does the write below
	}
	if _, err := fmt.Fprintln(c.out, printable.Text(text)); errors.Is(err, syscall.EPIPE) {
		c.stop(errors.New("standard error was closed"))
	}
	c.draw()
}

func (c *console) print(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.quiet && text != "" {
		c.write(text)
	}
}

// Say prints a message.
func (c *console) Say(format string, args ...any) {
	c.print("opreduce: " + fmt.Sprintf(format, args...))
}

func (c *console) fail(err error) {
	c.clear()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.write("opreduce: " + err.Error())
}

// progress returns the callbacks through which a job reports to the console.
func (c *console) progress() job.Progress {
	return job.Progress{Say: c.Say, Stage: c.stage, Observed: c.observed, Trying: c.trying, Improved: c.improved, Judged: c.judged}
}

var earlyStages = map[job.Stage]string{
	job.StageObserve: "running the input",
	job.StagePrepare: "finding how to run and verify candidates",
	job.StageRecord:  "reading the program",
}

// stage shows the stages before the search, since they can be the slowest.
func (c *console) stage(stage job.Stage) {
	text, early := earlyStages[stage]
	if !early {
		return
	}
	if c.verbose {
		c.print(fmt.Sprintf("%7.1fs  %s", time.Since(c.started).Seconds(), text))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.show(text, 0, 1)
}

func (c *console) observed(failure oracle.Failure) {
	if c.verbose {
		c.explainSignature(failure)
	}
}

// explainSignature lets the user see whether the right error was taken for the bug.
func (c *console) explainSignature(failure oracle.Failure) {
	if len(failure.Lines) > 0 {
		c.Say("the signature comes from:")
	}
	for _, line := range failure.Lines {
		c.Say("  %s", line)
	}
	if !failure.Clues.Slow && failure.Signature != oracle.NotFinite {
		c.Say("to define the bug yourself, pass --match REGEX")
	}
}

// trying updates the bar.
func (c *console) trying(pass string, best job.Size, calls int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pass, c.firstOps = pass, max(c.firstOps, best.Ops, 1)
	c.show(fmt.Sprintf("%-19s %d ops left, %d runs", pass, best.Ops, calls), c.firstOps-best.Ops, c.firstOps)
}

// improved logs a line, unless there is a bar.
func (c *console) improved(pass string, best job.Size, calls int) {
	if !c.terminal || c.verbose {
		c.print(fmt.Sprintf("%7.1fs %5d runs %7d ops %9d bytes  %s", time.Since(c.started).Seconds(), calls, best.Ops, best.Bytes, pass))
	}
}

// judged logs a run under -v. With several jobs, the pass is the one that the search has reached.
func (c *console) judged(bytes int, verdict reduce.Verdict, elapsed time.Duration) {
	if c.verbose {
		c.mu.Lock()
		pass := c.pass
		c.mu.Unlock()
		word := map[bool]string{true: "keeps", false: "loses"}[verdict == reduce.Yes]
		c.print(fmt.Sprintf("         %s: a candidate of %d bytes %s the bug (%.2fs)", pass, bytes, word, elapsed.Seconds()))
	}
}

// triageProgress shows how much of a task of a triage is done.
func (c *console) triageProgress(name string, done, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	status := fmt.Sprintf("%s: %d of %d", name, done, total)
	c.show(status, done, total)
	if !c.terminal && !c.quiet && (done == total || time.Since(c.lastLine) > 10*time.Second) {
		c.write(status)
		c.lastLine = time.Now()
	}
}

// show sets the bar. The caller holds the lock.
func (c *console) show(status string, done, total int) {
	if !c.terminal || c.quiet {
		return
	}
	if c.bar == nil {
		c.bar = progressbar.NewOptions(1001, progressbar.OptionSetWriter(c.out), progressbar.OptionSetWidth(16), progressbar.OptionUseANSICodes(true),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
		c.barTicks = make(chan struct{})
		go c.keepTime(c.barTicks)
	}
	c.status = status
	_ = c.bar.Set(1000 * done / total) // the bar would stop drawing at its maximum, 1001
	c.draw()
}

func (c *console) draw() {
	if c.bar != nil {
		width, _, _ := term.GetSize(int(c.out.Fd()))
		text := fmt.Sprintf("%s, %s", c.status, time.Since(c.started).Round(time.Second))
		if room := width - 28; width > 0 && len(text) > room { // a line that wraps cannot be redrawn
			text = strings.Join(strings.Fields(text), " ")
			text = text[:min(len(text), max(room, 0))]
		}
		c.bar.Describe(text + "\x1b[K")
	}
}

// keepTime keeps the clock going through a long run.
func (c *console) keepTime(stop <-chan struct{}) {
	for tick := time.Tick(time.Second); ; {
		select {
		case <-stop:
			return
		case <-tick:
			c.mu.Lock()
			c.draw()
			c.mu.Unlock()
		}
	}
}

// clear takes the bar down.
func (c *console) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bar != nil {
		close(c.barTicks)
		_ = c.bar.Clear() // if this fails, so does the next write
		c.bar = nil
	}
}
