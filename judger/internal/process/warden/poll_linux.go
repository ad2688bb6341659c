package warden

import (
	"time"

	"golang.org/x/sys/unix"
)

const pollInterval = 10 * time.Millisecond

// poll keeps the ledger without ptrace. It misses what a child computes after it was last seen.
func (w *warden) poll() {
	clocks := map[int]time.Duration{}
	for {
		if w.handleEvents(unix.WNOHANG); w.ending {
			return
		}
		found := descendants(unix.Getpid(), map[int]*task{w.main: {process: w.main}})
		for id, t := range w.tasks {
			if id == t.process && found[id] == nil {
				w.settled += clocks[id]
			}
		}
		clear(clocks)
		for id, t := range found {
			if id == t.process {
				clocks[id] = processClock(id)
			}
		}
		w.tasks = found
		w.publish()
		w.enforceCount()
		time.Sleep(pollInterval)
	}
}
