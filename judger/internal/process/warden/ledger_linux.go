package warden

import (
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// MaxThreads is how many threads a program with a process limit may have in all.
const MaxThreads = 1024

// Task is one live thread.
type Task struct {
	ID, Process int
	// Parked is whether the program itself has suspended the thread, by a stop signal or in vfork.
	Parked bool
	// Borrowing is whether it is a vfork child that still uses its parent's memory.
	Borrowing bool
}

// Census is the warden's account of the program at one moment.
type Census struct {
	// Settled, added to the clocks of the live processes, gives the CPU time so far.
	Settled time.Duration
	Tasks   []Task
	version uint64
}

// Ledger is memory that the warden writes and the judger reads without a system call.
type Ledger struct {
	// FailedStep and Errno say why the program did not start.
	FailedStep, Errno atomic.Int32
	// Status is the main process's wait status once Ended is set. Stopped is whether the warden ended it.
	Status         atomic.Uint32
	Ended, Stopped atomic.Bool
	// PeakMemory is the most that one ended process held.
	PeakMemory                         atomic.Int64
	OutOfMemory, TooMany, FileTooLarge atomic.Bool

	version atomic.Uint64 // odd while the rest is being written
	settled atomic.Int64
	count   atomic.Int32
	tasks   [4 * MaxThreads]struct {
		id, process       atomic.Int32
		parked, borrowing atomic.Bool
	}
}

const ledgerSize = int(unsafe.Sizeof(Ledger{}))

func mapLedger(fd int) (*Ledger, error) {
	memory, err := unix.MmapPtr(fd, 0, nil, uintptr(ledgerSize), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	return (*Ledger)(memory), err
}

// Close unmaps the ledger.
func (l *Ledger) Close() { _ = unix.MunmapPtr(unsafe.Pointer(l), uintptr(ledgerSize)) }

// Refresh brings census up to date. It never waits: while the warden writes, the old census stands.
func (l *Ledger) Refresh(census *Census) {
	version := l.version.Load()
	if version == census.version || version%2 == 1 {
		return
	}
	fresh := Census{Settled: time.Duration(l.settled.Load()), Tasks: make([]Task, l.count.Load()), version: version}
	for i := range fresh.Tasks {
		slot := &l.tasks[i]
		fresh.Tasks[i] = Task{int(slot.id.Load()), int(slot.process.Load()), slot.parked.Load(), slot.borrowing.Load()}
	}
	if l.version.Load() == version {
		*census = fresh
	}
}

func (l *Ledger) publish(settled time.Duration, tasks map[int]*task) {
	l.version.Add(1)
	count := 0
	for id, t := range tasks {
		if count == len(l.tasks) {
			break
		}
		slot := &l.tasks[count]
		slot.id.Store(int32(id))
		slot.process.Store(int32(t.process))
		slot.parked.Store(t.stopped || t.lending)
		slot.borrowing.Store(t.lender != nil && t.lender.lending)
		count++
	}
	l.count.Store(int32(count))
	l.settled.Store(int64(settled))
	l.version.Add(1)
}

// CPU is the time that the program has computed for. It falls short if a process has ended since the census.
func (c *Census) CPU() time.Duration {
	total := c.Settled
	for _, t := range c.Tasks {
		if t.ID == t.Process {
			total += processClock(t.ID)
		}
	}
	return total
}

// processClock covers all the threads of a live or zombie process, and none of its children.
func processClock(pid int) time.Duration {
	const schedulerClock = 2 // CPUCLOCK_SCHED; the id is made as clock_getcpuclockid makes it
	var now unix.Timespec
	_, _, _ = unix.RawSyscall(unix.SYS_CLOCK_GETTIME, uintptr(^pid<<3|schedulerClock), uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}
