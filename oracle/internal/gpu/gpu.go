// Package gpu finds the GPUs that this process may hand out.
package gpu

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// The platforms.
const (
	CUDA = "cuda"
	ROCm = "rocm"
)

// A Device is a GPU or a MIG instance.
type Device struct {
	// Token selects it in the platform's variable. The caller's tokens are kept as
	// they are, because a child's list replaces the parent's and is not relative to it.
	Token     string
	Index     string
	UUID      string
	Name      string
	MemoryMiB int // 0 if unknown
	Exclusive bool
}

// A Set holds the devices of one platform.
type Set struct {
	Platform string // empty if there are none
	Devices  []Device
}

// Variable returns the name of the variable that selects devices. On ROCm the
// filters stack, so only the first one is set.
func (s Set) Variable() string {
	if s.Platform == ROCm {
		return "ROCR_VISIBLE_DEVICES"
	}
	return "CUDA_VISIBLE_DEVICES"
}

// Select returns the setting that shows a process only the given devices.
func (s Set) Select(devices []Device) string {
	tokens := make([]string, len(devices))
	for i, d := range devices {
		tokens[i] = d.Token
	}
	return s.Variable() + "=" + strings.Join(tokens, ",")
}

// Find returns the visible devices of a platform, or if that is empty, of the first
// platform that has any.
func Find(platform string) Set {
	for _, p := range []struct {
		name string
		list func() []Device
	}{{CUDA, listNVIDIA}, {ROCm, listAMD}} {
		if platform != "" && platform != p.name {
			continue
		}
		set := Set{p.name, p.list()}
		if tokens, ok := os.LookupEnv(set.Variable()); ok && len(set.Devices) > 0 {
			set.Devices = set.visible(tokens)
		}
		if len(set.Devices) > 0 {
			return set
		}
	}
	return Set{}
}

func (d Device) is(token string) bool {
	return token == d.Token || token == d.Index || len(token) > len("GPU-") && strings.HasPrefix(d.UUID, token)
}

// visible follows the driver: an invalid token hides itself and all after it.
func (s Set) visible(tokens string) []Device {
	var devices []Device
	for token := range strings.SplitSeq(tokens, ",") {
		token = strings.TrimSpace(token)
		d := Device{Name: "GPU"}
		if i := slices.IndexFunc(s.Devices, func(d Device) bool { return d.is(token) }); i >= 0 && token != "" {
			d = s.Devices[i]
		} else if !strings.HasPrefix(token, "MIG-") && !strings.HasPrefix(token, "GPU-") {
			break
		}
		d.Token = token
		devices = append(devices, d)
	}
	return devices
}

// Narrow returns the devices that a list names, by index or UUID.
func (s Set) Narrow(list []string) (Set, error) {
	narrowed := Set{Platform: s.Platform}
	for _, token := range list {
		i := slices.IndexFunc(s.Devices, func(d Device) bool { return d.is(token) })
		if position, err := strconv.Atoi(token); i < 0 && err == nil && position >= 0 && position < len(s.Devices) && s.Devices[position].Index == "" {
			i = position // MIG instances have no index of their own
		}
		if i < 0 {
			return s, fmt.Errorf("GPU %q is not among the visible ones (%s); `opreduce doctor` lists them", token, s.Select(s.Devices))
		}
		if !slices.Contains(narrowed.Devices, s.Devices[i]) {
			narrowed.Devices = append(narrowed.Devices, s.Devices[i])
		}
	}
	return narrowed, nil
}
