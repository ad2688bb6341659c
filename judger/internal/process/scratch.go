package process

import "os"

// NewScratch makes an empty private folder. Call remove once the program in it has been stopped.
func NewScratch() (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", "warren-scratch-")
	return dir, func() { _ = os.RemoveAll(dir) }, err
}
