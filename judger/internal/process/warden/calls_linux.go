package warden

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/warren-judge/warren/judger/internal/process/seccomp"
)

// call is struct ptrace_syscall_info at a seccomp stop.
type call struct {
	_      [24]byte
	number uint64
	args   [6]uint64
	_      uint64
}

// integer reads an argument as the kernel reads an int.
func (c *call) integer(argument int) int { return int(int32(c.args[argument])) }

// judgeCall rules on a call that the seccomp filter passed up. A call is let through only on the
// strength of its registers; one that points into memory, which another thread could change, is made here.
func (w *warden) judgeCall(id int) {
	var c call
	_, _, errno := unix.RawSyscall6(unix.SYS_PTRACE, unix.PTRACE_GET_SYSCALL_INFO, uintptr(id), unsafe.Sizeof(c), uintptr(unsafe.Pointer(&c)), 0, 0)
	proceed, result := false, error(unix.EPERM)
	if errno == 0 {
		proceed, result = w.rule(id, &c)
	}
	if proceed {
		return
	}
	errno, _ = errors.AsType[unix.Errno](result)
	if skipCall(id, -int64(errno)) != nil {
		_ = unix.Kill(id, unix.SIGKILL)
	}
}

func (w *warden) rule(id int, c *call) (proceed bool, result error) {
	switch c.number {
	case unix.SYS_MMAP:
		w.refusedAt = processClock(w.main)
		return false, unix.ENOMEM
	case unix.SYS_KILL:
		if target := c.integer(0); target <= 0 {
			return target == 0 || w.ownsGroup(-target), absentOrForeign(target)
		}
		return w.reaches(c.integer(0))
	case unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO,
		unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM:
		return w.reaches(c.integer(0))
	case unix.SYS_SETPRIORITY:
		return w.reaches(c.integer(1))
	case unix.SYS_SETPGID:
		// In the judger's group, a signal to its own group would reach the judger.
		return w.tasks[c.integer(1)] != nil || w.ownsGroup(c.integer(1)), unix.EPERM
	case unix.SYS_FCHMOD:
		return false, w.chmod(id, c.integer(0), 0, c.args[1])
	case unix.SYS_FCHMODAT:
		return false, w.chmod(id, c.integer(0), c.args[1], c.args[2])
	case seccomp.Chmod:
		return false, w.chmod(id, unix.AT_FDCWD, c.args[0], c.args[1])
	case unix.SYS_OPENAT, seccomp.Link, seccomp.Unlink:
		keepSemaphoresLocal(id, c.args[:4]...)
		return true, nil
	case unix.SYS_UTIMENSAT:
		return false, w.setTimes(id, c.integer(0), c.args[1], c.args[2], c.integer(3))
	}
	return false, unix.ENOSYS
}

// reaches lets a call act on the program's own tasks. On its zombies it succeeds without being
// made, as the number may have passed to another process.
func (w *warden) reaches(target int) (proceed bool, result error) {
	if w.tasks[target] != nil {
		return true, nil
	}
	if w.zombies[target] {
		return false, unix.Kill(target, 0)
	}
	return false, absentOrForeign(target)
}

func absentOrForeign(target int) error {
	if err := unix.Kill(target, 0); err != nil {
		return err
	}
	return unix.EPERM
}

func (w *warden) ownsGroup(group int) bool {
	for id := range w.tasks {
		if found, err := unix.Getpgid(id); err == nil && found == group {
			return true
		}
	}
	return false
}
