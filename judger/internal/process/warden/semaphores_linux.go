package warden

import (
	"golang.org/x/sys/unix"
)

// glibc keeps named semaphores, which Python's multiprocessing needs, in a folder that all share.
const (
	sharedSemaphore = "/dev/shm/sem."
	localSemaphore  = "././././.sem."
)

// keepSemaphoresLocal points glibc's own buffers at the working folder instead.
// It guards nothing: Landlock still rules on whichever path the call ends up with.
func keepSemaphoresLocal(id int, addresses ...uint64) {
	fd, err := unix.Open(procPath(id, "mem"), unix.O_RDWR, 0)
	if err != nil {
		return
	}
	defer closeFile(fd)
	for _, address := range addresses {
		var start [len(sharedSemaphore)]byte
		if _, err := unix.Pread(fd, start[:], int64(address)); err == nil && string(start[:]) == sharedSemaphore {
			_, _ = unix.Pwrite(fd, []byte(localSemaphore), int64(address))
		}
	}
}
