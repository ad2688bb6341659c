package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// SandboxError is nil where the sandbox can be had, and otherwise says why not.
func SandboxError() error { return errors.New("this build has no sandbox") }

type tree struct {
	cmd  *exec.Cmd
	done chan struct{}
}

func startTree(path string, spec Spec) (*tree, error) {
	cmd := &exec.Cmd{Path: path, Args: spec.Argv, Dir: spec.Dir, Env: spec.Env, Stdin: spec.Stdin, Stdout: spec.Stdout, Stderr: spec.Stderr}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	t := &tree{cmd: cmd, done: make(chan struct{})}
	go func() { _ = cmd.Wait(); close(t.done) }()
	return t, nil
}

func (t *tree) cpu() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(int32(^t.cmd.Process.Pid<<3|2), &now)
	return time.Duration(now.Nano())
}

func (t *tree) inspect() Status {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", t.cmd.Process.Pid))
	return Status{CPU: t.cpu(), Runnable: bytes.Contains(stat, []byte(") R ")), Threads: 1, Processes: 1}
}

func (t *tree) stop() Exit {
	var exit Exit
	select {
	case <-t.done:
	default:
		exit.Killed = true
	}
	_ = unix.Kill(-t.cmd.Process.Pid, unix.SIGKILL)
	<-t.done
	state := t.cmd.ProcessState
	exit.CPU = state.UserTime() + state.SystemTime()
	if status := state.Sys().(syscall.WaitStatus); status.Exited() {
		exit.Killed, exit.Code = false, status.ExitStatus()
	} else if !exit.Killed {
		exit.Signal = unix.SignalName(status.Signal())
	}
	return exit
}
