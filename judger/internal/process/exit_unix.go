//go:build unix

package process

import (
	"cmp"

	"golang.org/x/sys/unix"
)

// setEnd tells the judger's own kill from an end that came first.
func (e *Exit) setEnd(status unix.WaitStatus, stopped bool) {
	switch {
	case status.Exited():
		e.Code = status.ExitStatus()
	case stopped && status.Signal() == unix.SIGKILL:
		e.Killed = true
	default:
		e.Signal = cmp.Or(unix.SignalName(status.Signal()), status.Signal().String())
	}
}
