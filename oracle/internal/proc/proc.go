// Package proc runs tools that may misbehave, and leaves none of their processes behind.
package proc

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

// A Command is a process to run.
type Command struct {
	Args  []string
	Env   []string
	Dir   string
	Stdin string // a file; by default, none
	// Scratch is the folder that the process may fill. Env must name it in ScratchVariable,
	// by which descendants are recognised after they have left the process group.
	Scratch string
	Limits  Limits
	// Spend, if set, is told the cost of each MeterTick. It ends the run by returning false.
	Spend func(time.Duration) bool
}

// ScratchVariable holds Command.Scratch in the environment.
const ScratchVariable = "OPREDUCE_SCRATCH"

// Limits end a run. Zero means none.
type Limits struct {
	Time         time.Duration
	Memory, Disk int64
}

// The limits that a Result can name.
const (
	TimeLimit   = "time"
	MemoryLimit = "memory"
	DiskLimit   = "disk"
	CostLimit   = "cost" // Command.Spend has ended it
)

// A Result says how a process ended.
type Result struct {
	Status         int
	Signal         string // by name, since numbers differ between systems
	Exceeded       string // the limit that ended it
	Stdout, Stderr string
	PeakMemory     int64
}

// A Child is a started process that leads its own group.
type Child struct {
	Pid  int
	Wait func() (status syscall.WaitStatus, peakMemory int64, err error)
}

// A Starter starts a command with the given output.
type Starter func(c Command, stdout, stderr *os.File) (Child, error)

// Exec starts a fresh process.
func Exec(c Command, stdout, stderr *os.File) (Child, error) {
	cmd := c.Cmd()
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if c.Stdin != "" {
		stdin, err := os.Open(c.Stdin)
		if err != nil {
			return Child{}, err
		}
		defer stdin.Close()
		cmd.Stdin = stdin
	}
	if err := cmd.Start(); err != nil {
		return Child{}, err
	}
	return Child{cmd.Process.Pid, func() (syscall.WaitStatus, int64, error) {
		if err := cmd.Wait(); cmd.ProcessState == nil {
			return 0, 0, err
		}
		return cmd.ProcessState.Sys().(syscall.WaitStatus), PeakBytes(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss), nil
	}}, nil
}

// Cmd returns c, ready to start in a process group of its own.
func (c Command) Cmd() *exec.Cmd {
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, c.Env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// PeakBytes converts the system's ru_maxrss.
func PeakBytes(maxrss int64) int64 {
	if runtime.GOOS == "darwin" {
		return maxrss
	}
	return maxrss << 10
}

// Run runs c to its end. If ctx ends first, it kills c and returns the cause.
func (w *Watchdog) Run(ctx context.Context, c Command, start Starter) (Result, error) {
	stdout, err := newCapture()
	if err != nil {
		return Result{}, err
	}
	defer stdout.close()
	stderr, err := newCapture()
	if err != nil {
		return Result{}, err
	}
	defer stderr.close()
	earlier := listProcesses()
	child, err := start(c, stdout.sink, stderr.sink)
	if err != nil {
		return Result{}, err
	}
	stdout.drain()
	stderr.drain()

	var result Result
	var status syscall.WaitStatus
	ended := make(chan struct{})
	release := w.Guard(child.Pid)
	go func() {
		defer close(ended)
		status, result.PeakMemory, err = child.Wait()
	}()
	exceeded := supervise(ctx, c, child.Pid, ended)
	release()
	<-ended
	killStrays(c.Scratch, earlier)
	if !stdout.finished() || !stderr.finished() {
		killStrays(c.Scratch, nil) // one was in the middle of an exec, or has reused an id
	}
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	result.Stdout, result.Stderr, result.Exceeded = stdout.text(), stderr.text(), exceeded
	if exceeded == "" {
		result.Status, result.Signal = ending(status)
	}
	return result, err
}

// stackPrintingTime is how long a process that is out of time gets to print its stack.
const stackPrintingTime = 300 * time.Millisecond

// supervise returns when the process has ended or must be killed, with the limit
// that it exceeded.
func supervise(ctx context.Context, c Command, group int, ended <-chan struct{}) string {
	var timeUp, memoryTick, costTick <-chan time.Time
	cost := meter{group: group, at: time.Now()}
	if c.Spend != nil {
		costTick = time.Tick(MeterTick)
	}
	if c.Limits.Time > 0 {
		timeUp = time.After(c.Limits.Time)
	}
	if c.Limits.Memory > 0 {
		// A limit on address space would break CUDA, which reserves terabytes of it.
		memoryTick = time.Tick(40 * time.Millisecond)
	}
	for diskTick := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ended:
			return ""
		case <-ctx.Done():
			return ""
		case <-timeUp:
			select {
			case <-ended: // it ended in time, while opreduce itself was suspended
				return ""
			case <-time.After(50 * time.Millisecond):
			}
			_ = syscall.Kill(-group, syscall.SIGABRT) // it may have just ended
			select {
			case <-ended:
			case <-time.After(stackPrintingTime):
			}
			return TimeLimit
		case <-memoryTick:
			if groupMemory(group) > c.Limits.Memory {
				return MemoryLimit
			}
		case <-costTick:
			if !c.Spend(cost.read()) {
				return CostLimit
			}
		case <-diskTick:
			if c.Limits.Disk > 0 && folderSize(c.Scratch) > c.Limits.Disk {
				return DiskLimit
			}
		}
	}
}
