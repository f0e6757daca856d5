package oracle

import (
	"context"
	"errors"
	"io"
	"sync"

	"opreduce/internal/tools"
)

// Serve is the other end of a pool with a launcher: it runs the candidates that
// arrive on in, until in or ctx ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	m, err := newMachine()
	if err != nil {
		return err
	}
	defer m.close()
	conn := newConnection(in, out)
	if err := conn.send(message{Hello: &version}); err != nil {
		return err
	}
	messages, failed := make(chan message), make(chan error, 1)
	go func() {
		for {
			msg, err := conn.receive()
			if err != nil {
				failed <- err
				return
			}
			select {
			case messages <- msg:
			case <-ctx.Done():
				return
			}
		}
	}()

	var runs sync.WaitGroup
	defer runs.Wait()
	w, cancel := &server{machine: m}, func() {}
	defer func() { cancel() }()
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-failed:
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		case msg := <-messages:
			cancel()
			runs.Wait()
			if msg.Seat != nil {
				w.seat = max(*msg.Seat, 0)
			}
			if msg.Run != nil && msg.With != nil {
				runCtx, stop := context.WithCancel(ctx)
				cancel, msg.Run.Candidate = stop, msg.With.candidate()
				runs.Go(func() {
					// A worker that is being shut down stays silent, so that the run is made elsewhere.
					if reply := w.answer(runCtx, *msg.Run); ctx.Err() == nil {
						_ = conn.send(reply) // if the pool has gone, the input ends too
					}
				})
			}
		}
	}
}

type server struct {
	machine *machine
	seat    int
	place   *placement
}

func (w *server) answer(ctx context.Context, req request) message {
	if w.place == nil {
		set, err := chooseGPUs(req.Spec.Device, nil)
		var setup *SetupError
		if errors.As(err, &setup) {
			return message{Done: &observation{Setup: setup}}
		}
		w.place = &placement{Set: set}
	}
	// Slurm shows a worker only its own GPUs. Through ssh it sees them all.
	place := *w.place
	for i := range min(req.Spec.GPUsPerRun, len(place.Devices)) {
		place.own = append(place.own, place.Devices[(w.seat*req.Spec.GPUsPerRun+i)%len(place.Devices)])
	}
	if toolDir(req.Spec.Python) == "" {
		req.Spec.Python = tools.DefaultPython()
	}
	obs, err := w.machine.run(ctx, req, place)
	if err != nil {
		text := err.Error()
		return message{Failed: &text}
	}
	return message{Done: obs}
}
