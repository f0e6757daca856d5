package oracle

import (
	"runtime"
	"time"

	"opreduce/oracle/internal/gpu"
	"opreduce/oracle/internal/proc"
)

// mostRunsOnAGPU is where runs start to wait for each other.
const mostRunsOnAGPU = 4

// size sets the default number of jobs from what the first oracle's runs needed.
// gpuMiB is negative if unknown.
func (p *Pool) size(req request, peakMemory int64, gpuMiB int) {
	if p.opts.Jobs > 0 {
		return
	}
	p.sized.Do(func() {
		jobs := runtime.GOMAXPROCS(0)
		if available := proc.AvailableMemory(); available > 0 && peakMemory > 0 {
			jobs = min(jobs, int(available*3/4/peakMemory))
		}
		if perRun := req.Spec.GPUsPerRun; perRun > 0 && p.gpus.Devices != nil {
			groups := max(len(p.gpus.Devices)/perRun, 1)
			if !req.Pinned {
				groups = 1
			}
			if req.Frugal {
				groups *= runsThatFit(p.gpus.Devices[0], gpuMiB/perRun)
			}
			jobs = min(jobs, groups)
		}
		p.slots.resize(jobs)
	})
}

func runsThatFit(d gpu.Device, usedMiB int) int {
	if d.Exclusive || usedMiB < 0 {
		return 1
	}
	// Polling can miss the peak, hence the margin.
	return min(max(d.MemoryMiB/max(2*usedMiB, 1), 1), mostRunsOnAGPU)
}

// watchGPUMemory returns a function that stops the watch, and gives the most that
// use grew by, in MiB, or a negative number if unknown.
func (p *Pool) watchGPUMemory(wanted bool) func() int {
	const unknown = -1 << 20
	before := unknown
	if wanted && p.opts.Jobs == 0 && p.gpus.Platform == gpu.CUDA {
		before = p.gpus.UsedMiB()
	}
	if before < 0 {
		return func() int { return unknown }
	}
	stop, growth := make(chan struct{}), make(chan int)
	go func() {
		for peak := before; ; peak = max(peak, p.gpus.UsedMiB()) {
			select {
			case <-stop:
				growth <- peak - before
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
	}()
	return func() int {
		close(stop)
		return <-growth
	}
}

// ease lowers the load, after a run that failed in company and not alone.
func (p *Pool) ease() {
	if jobs := p.Jobs(); jobs > 1 {
		p.slots.resize(jobs * 2 / 3)
		p.opts.Say("a run was short of memory or time only beside others; going on with %d at once", p.Jobs())
	}
}
