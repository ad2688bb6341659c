package process

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// allowedCores is read before any thread has been pinned.
var allowedCores = sync.OnceValue(func() (cores []int) {
	var set unix.CPUSet
	_ = unix.SchedGetaffinity(0, &set)
	for core := 0; len(cores) < set.Count(); core++ {
		if set.IsSet(core) {
			cores = append(cores, core)
		}
	}
	return cores
})

// Cores lists the cores that the judger may use. It is empty where threads cannot be pinned.
func Cores() []int { return slices.Clone(allowedCores()) }

// Pin holds the calling goroutine to one core, until it calls unpin.
func Pin(core int) (unpin func()) {
	allowedCores()
	runtime.LockOSThread()
	var before, one unix.CPUSet
	one.Set(core)
	if unix.SchedGetaffinity(0, &before) != nil || unix.SchedSetaffinity(0, &one) != nil {
		return runtime.UnlockOSThread
	}
	return func() {
		_ = unix.SchedSetaffinity(0, &before)
		runtime.UnlockOSThread()
	}
}
