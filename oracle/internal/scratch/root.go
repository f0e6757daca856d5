// Package scratch makes the folders in which candidates run.
package scratch

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

const (
	rootPrefix = "opreduce-scratch-"
	lockName   = "lock"
)

// A Root holds the scratch folders of one process.
type Root struct {
	Path string
	lock *os.File
}

// NewRoot makes a root in the temporary folder, and removes those whose owners died.
func NewRoot() (*Root, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent) // tools print resolved paths
	}
	if err != nil {
		return nil, err
	}
	removeStale(parent)
	path, err := os.MkdirTemp(parent, rootPrefix)
	if err != nil {
		return nil, err
	}
	// The lock gets its name once it is held, so that no one sees it free.
	lock, err := os.CreateTemp(path, "")
	if err == nil {
		err = syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)
	}
	if err == nil {
		err = os.Rename(lock.Name(), filepath.Join(path, lockName))
	}
	return &Root{path, lock}, err
}

func removeStale(parent string) {
	locks, _ := filepath.Glob(filepath.Join(parent, rootPrefix+"*", lockName))
	for _, path := range locks {
		if lock, err := os.Open(path); err == nil {
			if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
				remove(filepath.Dir(path))
			}
			lock.Close()
		}
	}
}

// FreeSpace returns the bytes left on the root's disk, or 0 if unknown.
func (r *Root) FreeSpace() int64 {
	var stat syscall.Statfs_t
	if syscall.Statfs(r.Path, &stat) != nil {
		return 0
	}
	return int64(stat.Bavail * uint64(stat.Bsize))
}

// Close removes the root.
func (r *Root) Close() {
	remove(r.Path)
	r.lock.Close()
}

// remove also removes what a tool made read-only. What is still left goes with the root.
func remove(dir string) {
	if os.RemoveAll(dir) == nil {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(dir)
}
