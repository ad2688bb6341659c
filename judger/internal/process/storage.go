package process

import (
	"time"

	"github.com/warren-judge/warren/judger/internal/process/scratch"
)

const storageInterval = 100 * time.Millisecond

// NewScratch makes an empty private folder. Call remove once the program in it has been stopped.
func NewScratch() (dir string, remove func(), err error) { return scratch.New() }

// watchStorage makes the slow measurements away from the caller, and less often the longer they take.
func (p *Process) watchStorage() {
	defer close(p.storageDone)
	timer := time.NewTimer(storageInterval)
	defer timer.Stop()
	for ended := false; !ended; {
		select {
		case <-timer.C:
		case <-p.tree.done:
			ended = true
		}
		start := time.Now()
		unnamed := p.tree.measureUnnamed()
		if p.limits.Scratch > 0 && scratch.Exceeds(p.scratch, p.limits.Scratch-unnamed) {
			p.scratchFull.Store(true)
		}
		timer.Reset(max(storageInterval, min(20*time.Since(start), 2*time.Second)))
	}
}
