package warm

import (
	"context"
	"sync"

	"opreduce/oracle/internal/proc"
)

// Parents starts parents on demand, and shares them between runs.
type Parents struct {
	watchdog *proc.Watchdog
	ctx      context.Context
	cancel   context.CancelFunc
	mu       sync.Mutex
	byKey    map[string]*starting
}

type starting struct {
	ready  chan struct{}
	parent *Parent
	err    error
}

// NewParents returns an empty set.
func NewParents(watchdog *proc.Watchdog) *Parents {
	ctx, cancel := context.WithCancel(context.Background())
	return &Parents{watchdog: watchdog, ctx: ctx, cancel: cancel, byKey: map[string]*starting{}}
}

// Get returns the parent for key. It goes on starting if ctx ends, for the next run.
func (ps *Parents) Get(ctx context.Context, key string, server proc.Command) (*Parent, error) {
	ps.mu.Lock()
	s := ps.byKey[key]
	if s == nil {
		s = &starting{ready: make(chan struct{})}
		ps.byKey[key] = s
		go func() {
			defer close(s.ready)
			s.parent, s.err = Start(ps.ctx, server, ps.watchdog)
		}()
	}
	ps.mu.Unlock()
	select {
	case <-s.ready:
		return s.parent, s.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// Discard forgets a parent that has died, so that Get starts another.
func (ps *Parents) Discard(key string, dead *Parent) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if s := ps.byKey[key]; s != nil {
		select {
		case <-s.ready:
			if s.parent == dead {
				dead.Close()
				delete(ps.byKey, key)
			}
		default: // another run was quicker
		}
	}
}

// Close ends all parents. No run may be in progress.
func (ps *Parents) Close() {
	ps.cancel()
	for _, s := range ps.byKey {
		if <-s.ready; s.parent != nil {
			s.parent.Close()
		}
	}
}
