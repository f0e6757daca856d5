// Package files writes the user's results so that a crash or a second run loses none.
package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// Replace writes a file atomically. The temporary file has a fixed name, so that
// the next run takes over one that a killed run left.
func Replace(path string, content io.Reader) error {
	temporary := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".new")
	file, err := os.Create(temporary)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
	}
	return err
}

// BackUp moves a file or folder, if there is one, to PATH.bak.
func BackUp(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && info.IsDir() {
		err = os.RemoveAll(path + ".bak")
	}
	if err != nil {
		return err
	}
	return os.Rename(path, path+".bak")
}

// ErrLocked says that another process holds a lock.
var ErrLocked = errors.New("locked")

// Lock opens a file for reading and appending, and holds it until it is closed.
// Its holder may remove it.
func Lock(path string) (*os.File, error) {
	for {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return nil, err
		}
		// Any other error means a file system without locks, as on some clusters.
		if errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
			file.Close()
			return nil, ErrLocked
		}
		held, _ := file.Stat()
		if named, err := os.Stat(path); err == nil && os.SameFile(held, named) {
			return file, nil
		}
		file.Close()
	}
}

// Same reports whether two paths lead to one file, which need not exist yet.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errors.Is(errA, fs.ErrNotExist) && errors.Is(errB, fs.ErrNotExist) && filepath.Dir(a) != a {
		return filepath.Base(a) == filepath.Base(b) && Same(filepath.Dir(a), filepath.Dir(b))
	}
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Resolve follows a link, so that replacing the file leaves the link in place.
func Resolve(path string) string {
	if _, err := os.Readlink(path); err == nil {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
	}
	return path
}

// IsStdout reports whether a path means standard output.
func IsStdout(path string) bool { return path == "-" || path == "/dev/stdout" }

// IsStream reports whether a path is a device or a pipe, which cannot be replaced.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return IsStdout(path) || path == "/dev/stderr" || err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

// Stream writes to a device or a pipe.
func Stream(path string, content io.Reader) (err error) {
	stream := os.Stdout
	if !IsStdout(path) {
		if stream, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
			return err
		}
		defer stream.Close()
	}
	_, err = io.Copy(stream, content)
	return err
}

// Writable reports whether files can be made in a folder.
func Writable(dir string) bool { return unix.Access(dir, unix.W_OK) == nil }
