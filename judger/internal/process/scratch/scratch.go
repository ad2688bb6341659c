// Package scratch makes, measures and removes the folders in which programs run.
package scratch

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Prefix begins the name of every scratch folder in the temporary folder.
const Prefix = "warren-scratch-"

// errCannotLock is met on NFS, for example. Such a folder can be used, and is never swept.
var errCannotLock = errors.New("the folder cannot be locked")

var sweepOnce sync.Once

// New makes an empty private folder. The first call also removes those that a killed judger left.
func New() (dir string, remove func(), err error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", nil, err
	}
	sweepOnce.Do(func() { sweep(parent) })
	// Another judger's sweep can take a folder between its making and its claim.
	for range 5 {
		if dir, err = os.MkdirTemp(parent, Prefix); err != nil {
			break
		}
		var release func()
		if release, err = claim(dir); errors.Is(err, errCannotLock) {
			release, err = func() {}, nil
		}
		if err == nil {
			return dir, sync.OnceFunc(func() { removeClaimed(dir, release) }), nil
		}
		_ = os.Remove(dir)
	}
	return "", nil, fmt.Errorf("cannot make a scratch folder: %w", err)
}

// sweep removes the scratch folders that no living judger has claimed.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), Prefix) {
			dir := filepath.Join(parent, entry.Name())
			if release, err := claim(dir); err == nil {
				removeClaimed(dir, release)
			}
		}
	}
}
