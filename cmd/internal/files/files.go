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

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// Writable reports whether files can be made in a folder.
func Writable(dir string) bool { return unix.Access(dir, unix.W_OK) == nil }
