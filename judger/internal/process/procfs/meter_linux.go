// Package procfs measures a program's waiting and memory through /proc.
package procfs

import (
	"bytes"
	"time"

	"github.com/warren-judge/warren/judger/internal/process/warden"
)

// Meter follows one program. It is not safe for use side by side.
type Meter struct {
	files  reader
	waits  map[int]time.Duration
	queued time.Duration
	// The last reading of several processes' memory, and when the next is due.
	proportional int64
	sharingDue   time.Time
}

// NewMeter returns a meter, which must be closed.
func NewMeter() *Meter {
	return &Meter{files: reader{open: map[fileKey]int{}}, waits: map[int]time.Duration{}}
}

// Close lets go of the files that the meter holds open.
func (m *Meter) Close() { m.files.keepOnly(func(int) bool { return false }) }

// Queued is how long all threads, ended ones too, have been seen to wait for a core.
func (m *Meter) Queued(tasks []warden.Task) time.Duration {
	waits := make(map[int]time.Duration, len(tasks))
	for _, task := range tasks {
		_, rest, _ := bytes.Cut(m.files.read(task.ID, "schedstat"), []byte(" "))
		waits[task.ID] = max(time.Duration(leadingNumber(rest)), m.waits[task.ID])
		m.queued += waits[task.ID] - m.waits[task.ID]
	}
	m.waits = waits
	m.files.keepOnly(func(task int) bool { _, alive := waits[task]; return alive })
	return m.queued
}

// Runnable is whether some thread is running, or waits for a core, the disk or its warden.
func (m *Meter) Runnable(tasks []warden.Task) bool {
	for _, task := range tasks {
		stat := m.files.read(task.ID, "stat")
		// The state follows the name, which may hold anything.
		if at := bytes.LastIndexByte(stat, ')') + 2; at < len(stat) {
			if state := stat[at]; state == 'R' || !task.Parked && (state == 'D' || state == 't') {
				return true
			}
		}
	}
	return false
}
