package proc

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"syscall"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// MeterTick is how often a run's cost is read, and so how precisely it is known.
const MeterTick = 25 * time.Millisecond

// A meter reads the cost of a process group: its CPU time, and the time for which all of it
// slept, as when it waits for a GPU. Waiting for a free core or for a disk costs nothing.
type meter struct {
	group int
	cpu   time.Duration
	at    time.Time
}

// read returns the cost since it was last called.
func (m *meter) read() time.Duration {
	var cpu time.Duration
	var members []int32
	for _, pid := range listProcesses() {
		if pgid, err := syscall.Getpgid(int(pid)); err == nil && pgid == m.group {
			cpu, members = cpu+cpuTime(pid), append(members, pid)
		}
	}
	// A gap of many ticks means that opreduce itself was held up, so little is known of it.
	used, passed := max(cpu-m.cpu, 0), min(time.Since(m.at), 4*MeterTick)
	m.cpu, m.at = max(cpu, m.cpu), time.Now()
	if used == 0 && members != nil && allAsleep(members) {
		return passed
	}
	return used
}

// statFields returns the fields of a Linux stat file from the state on, or nil.
func statFields(path string) [][]byte {
	text, _ := os.ReadFile(path) // the process may have ended
	return bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
}

// cpuTime includes that of the children which have ended, where the system tells it.
func cpuTime(pid int32) (total time.Duration) {
	const firstTime, unit = 11, 10 * time.Millisecond
	if fields := statFields(fmt.Sprintf("/proc/%d/stat", pid)); len(fields) >= firstTime+4 {
		for _, field := range fields[firstTime : firstTime+4] {
			ticks, _ := strconv.ParseInt(string(field), 10, 64)
			total += time.Duration(ticks) * unit
		}
	} else if times, err := (&process.Process{Pid: pid}).Times(); err == nil {
		total = time.Duration((times.User + times.System) * float64(time.Second))
	}
	return total
}

// allAsleep is false where there is no /proc, so that only CPU time counts there.
func allAsleep(pids []int32) bool {
	for _, pid := range pids {
		threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
		if err != nil {
			return false
		}
		for _, thread := range threads {
			fields := statFields(fmt.Sprintf("/proc/%d/task/%s/stat", pid, thread.Name()))
			if len(fields) > 0 && !bytes.ContainsAny(fields[0], "SZ") {
				return false
			}
		}
	}
	return true
}
