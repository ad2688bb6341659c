package scratch

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/windows"
)

// claim holds a file beside the folder, which Windows deletes at release or when this process dies.
func claim(dir string) (release func(), err error) {
	name, err := windows.UTF16PtrFromString(dir + ".lock")
	if err != nil {
		return nil, err
	}
	lock, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	if err != nil {
		return nil, err
	}
	release = func() { _ = windows.CloseHandle(lock) }
	if _, err := os.Stat(dir); err != nil {
		release()
		return nil, err
	}
	return release, nil
}

// removeClaimed tries for a second, since virus scanners hold a program's file for a while after it has ended.
func removeClaimed(dir string, release func()) {
	defer release()
	for range 20 {
		// os.RemoveAll would do, but that Wine 8 lacks the call behind it.
		var paths []string
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			paths = append(paths, path)
			return nil
		})
		for _, path := range slices.Backward(paths) {
			_ = os.Remove(path)
		}
		if _, err := os.Lstat(dir); err != nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}
