package proc

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// ending names the signal that ended a process, or else gives its exit status. A
// shell passes a crash on as 128+N, and a Python wrapper, such as IREE's, as 256-N.
func ending(status syscall.WaitStatus) (int, string) {
	if status.Signaled() {
		return 0, unix.SignalName(status.Signal())
	}
	code := status.ExitStatus()
	for _, crash := range []syscall.Signal{syscall.SIGSEGV, syscall.SIGABRT, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGILL, syscall.SIGKILL} {
		if code == 128+int(crash) || code == 256-int(crash) {
			return 0, unix.SignalName(crash)
		}
	}
	return code, ""
}

// DisableCoreFiles holds for this process and all that it starts.
func DisableCoreFiles() error { return syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}) }
