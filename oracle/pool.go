package oracle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"opreduce/oracle/internal/gpu"
)

// PoolOptions say where candidates run.
type PoolOptions struct {
	// Jobs is the most runs at once. By default the first run decides.
	Jobs   int
	Device string   // auto, cpu, cuda or rocm
	GPUs   []string // narrows the visible ones
	// Launcher, if set, starts each of Jobs workers: its words are put before Worker.
	Launcher, Worker []string
	// Version must be the same for the workers.
	Version string
	Say     func(format string, args ...any)
}

// A Pool shares the cores, GPUs, warm processes and workers between oracles.
type Pool struct {
	opts    PoolOptions
	machine *machine
	workers *workers
	gpus    gpu.Set
	slots   *slots
	sized   sync.Once
}

// NewPool returns a pool, which must be closed.
func NewPool(ctx context.Context, opts PoolOptions) (*Pool, error) {
	if opts.Say == nil {
		opts.Say = func(string, ...any) {}
	}
	p := &Pool{opts: opts}
	var err error
	if opts.Launcher == nil {
		if p.gpus, err = chooseGPUs(opts.Device, opts.GPUs); err != nil {
			return nil, err
		}
	}
	p.slots = newSlots(cmp.Or(opts.Jobs, len(p.gpus.Devices), runtime.GOMAXPROCS(0)), len(p.gpus.Devices))
	if p.machine, err = newMachine(); err != nil {
		return nil, err
	}
	if opts.Launcher != nil {
		if p.workers, err = startWorkers(ctx, opts, p.machine.watchdog); err != nil {
			p.Close()
			return nil, err
		}
	}
	return p, nil
}

func chooseGPUs(device string, wanted []string) (gpu.Set, error) {
	var set gpu.Set
	switch device {
	case "cpu":
		return set, nil
	case "", "auto":
		set = gpu.Find("")
	default:
		if set = gpu.Find(device); set.Devices == nil {
			advice := "check nvidia-smi and CUDA_VISIBLE_DEVICES"
			if device == gpu.ROCm {
				advice = "check rocminfo and ROCR_VISIBLE_DEVICES"
			}
			return set, setupError(fmt.Sprintf("--device %s, but no such GPU is visible", device), advice+", or use --device cpu")
		}
	}
	if wanted == nil {
		return set, nil
	}
	set, err := set.Narrow(wanted)
	if err != nil {
		return set, setupError(err.Error(), "correct --gpus")
	}
	return set, nil
}

// Close ends every process that the pool started, and removes its scratch folders.
func (p *Pool) Close() {
	if p.workers != nil {
		p.workers.close()
	}
	p.machine.close()
}

// Jobs returns how many runs may be live at once.
func (p *Pool) Jobs() int { return p.slots.capacity() }

// run waits for a slot, and makes one run in it.
func (p *Pool) run(ctx context.Context, req request) (*observation, error) {
	lease, err := p.slots.acquire(ctx, req.Spec.GPUsPerRun, req.Alone)
	if err != nil {
		return nil, err
	}
	var obs *observation
	if p.workers != nil {
		req.Inherited = frameworkEnv()
		obs, err = p.workers.run(ctx, req)
	} else {
		obs, err = p.machine.run(ctx, req, p.placement(lease.gpus))
	}
	if crowded := p.slots.release(lease); obs != nil {
		obs.Crowded = crowded
	}
	if err != nil && ctx.Err() == nil && !errors.Is(err, errNoWorkers) {
		err = fmt.Errorf("cannot run a candidate (set TMPDIR to use another disk): %w", err)
	}
	return obs, err
}

func (p *Pool) placement(own []int) placement {
	place := placement{Set: p.gpus, narrowed: p.opts.GPUs != nil}
	for _, i := range own {
		place.own = append(place.own, p.gpus.Devices[i])
	}
	return place
}
