package proc

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// eachProcess visits one file of /proc for every process. There are none on macOS.
func eachProcess(file string, visit func(pid int, content []byte)) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if content, err := os.ReadFile(filepath.Join("/proc", entry.Name(), file)); err == nil {
				visit(pid, content)
			}
		}
	}
}

// killStrays kills the descendants of a run that have left its process group.
func killStrays(scratch string) {
	mark := []byte(ScratchVariable + "=" + scratch + "\x00")
	eachProcess("environ", func(pid int, environ []byte) {
		if scratch != "" && bytes.Contains(environ, mark) {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have just ended
		}
	})
}

// groupMemory returns the resident bytes of a process group.
func groupMemory(group int) (total int64) {
	if runtime.GOOS != "linux" {
		listing, _ := exec.Command("ps", "-A", "-o", "pgid=,rss=").Output()
		for line := range strings.Lines(string(listing)) {
			var pgid, kib int64
			if _, err := fmt.Sscan(line, &pgid, &kib); err == nil && pgid == int64(group) {
				total += kib << 10
			}
		}
		return total
	}
	const pgrpField, rssField = 2, 21 // counted from after the command's name
	eachProcess("stat", func(_ int, stat []byte) {
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) > rssField && fields[pgrpField] == strconv.Itoa(group) {
			pages, _ := strconv.ParseInt(fields[rssField], 10, 64)
			total += pages * int64(os.Getpagesize())
		}
	})
	return total
}

func folderSize(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil { // files come and go while the run lasts
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}

// AvailableMemory returns the bytes that new processes can have, or 0 if unknown.
func AvailableMemory() int64 {
	var available, cgroup int64
	info, _ := os.ReadFile("/proc/meminfo")
	if _, rest, ok := strings.Cut(string(info), "MemAvailable:"); ok {
		_, _ = fmt.Sscan(rest, &available) // stays 0 otherwise
	}
	available <<= 10
	limit, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	if _, err := fmt.Sscan(string(limit), &cgroup); err == nil {
		return min(available, cgroup)
	}
	return available
}
