//go:build unix

package scratch

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// claim locks the user's own folder until release, or until this process dies.
func claim(dir string) (release func(), err error) {
	fd, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	release = func() { _ = unix.Close(fd) }
	var stat unix.Stat_t
	if err = unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB); err != nil && !errors.Is(err, unix.EWOULDBLOCK) {
		err = errCannotLock
	}
	if err == nil {
		err = unix.Lstat(dir, &stat)
	}
	if err == nil && int(stat.Uid) != os.Geteuid() {
		err = errCannotLock
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}

func removeClaimed(dir string, release func()) {
	_ = removeAll(dir)
	release()
}
