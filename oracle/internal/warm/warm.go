// Package warm keeps Python processes that have done their imports, and forks them.
// The other side is scripts/fork_server.py.
package warm

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"

	"opreduce/oracle/internal/proc"
)

// ErrDied says that a parent has gone, and that a new one may do better.
var ErrDied = errors.New("the warm Python process died")

// A Parent forks a child for each run.
type Parent struct {
	socket *net.UnixConn
	stop   func()
}

// Start runs the fork server, and waits until it has done its imports.
func Start(ctx context.Context, server proc.Command, watchdog *proc.Watchdog) (*Parent, error) {
	socket, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	cmd := server.Cmd()
	cmd.ExtraFiles = []*os.File{theirs}
	err = cmd.Start()
	theirs.Close()
	if err != nil {
		socket.Close()
		return nil, err
	}
	release := watchdog.Guard(cmd.Process.Pid)
	p := &Parent{socket, func() {
		socket.Close()
		release()
		_ = cmd.Wait() // it was killed
	}}
	defer context.AfterFunc(ctx, func() { socket.Close() })()
	if greeting, _ := bufio.NewReader(socket).ReadString('\n'); greeting != "ready\n" {
		p.Close()
		return nil, fmt.Errorf("cannot fork Python after its imports: %q", greeting)
	}
	return p, nil
}

func socketPair() (*net.UnixConn, *os.File, error) {
	syscall.ForkLock.RLock() // macOS has no SOCK_CLOEXEC
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fds[0])
		syscall.CloseOnExec(fds[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, err
	}
	ours := os.NewFile(uintptr(fds[0]), "socket")
	defer ours.Close()
	conn, err := net.FileConn(ours)
	if err != nil {
		return nil, nil, err
	}
	return conn.(*net.UnixConn), os.NewFile(uintptr(fds[1]), "socket"), nil
}

// Close ends the parent.
func (p *Parent) Close() { p.stop() }

// Fork is a proc.Starter for a command of the form `python SCRIPT ARGS`.
func (p *Parent) Fork(c proc.Command, stdout, stderr *os.File) (proc.Child, error) {
	channel, theirs, err := socketPair()
	if err != nil {
		return proc.Child{}, err
	}
	_, _, err = p.socket.WriteMsgUnix([]byte{0}, syscall.UnixRights(int(theirs.Fd()), int(stdout.Fd()), int(stderr.Fd())), nil)
	theirs.Close()
	replies := bufio.NewReader(channel)
	var pid int
	if err == nil {
		_, err = fmt.Fscanln(replies, &pid)
	}
	if err == nil {
		err = json.NewEncoder(channel).Encode(map[string]any{"argv": c.Args[1:], "env": c.Env, "cwd": c.Dir})
	}
	if err != nil {
		channel.Close()
		return proc.Child{}, ErrDied
	}
	return proc.Child{Pid: pid, Wait: func() (status syscall.WaitStatus, maxrss int64, err error) {
		defer channel.Close()
		if _, err := fmt.Fscanln(replies, &status, &maxrss); err != nil {
			return 0, 0, ErrDied
		}
		return status, proc.PeakBytes(maxrss), nil
	}}, nil
}
