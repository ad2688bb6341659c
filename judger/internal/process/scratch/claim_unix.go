//go:build unix

package scratch

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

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

// removeClaimed copes with folders that were made unreadable or are nested deeper than a path can name.
func removeClaimed(dir string, release func()) {
	defer release()
	if os.RemoveAll(dir) == nil {
		return
	}
	const longestPath = 500
	for pending := []string{dir}; len(pending) > 0; pending = pending[1:] {
		_ = filepath.WalkDir(pending[0], func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && os.Chmod(path, 0o700) == nil && len(path) > len(dir)+longestPath {
				if nearer := filepath.Join(dir, strconv.FormatUint(rand.Uint64(), 36)); os.Rename(path, nearer) == nil {
					pending = append(pending, nearer)
				}
				return fs.SkipDir
			}
			return nil
		})
	}
	_ = os.RemoveAll(dir)
}
