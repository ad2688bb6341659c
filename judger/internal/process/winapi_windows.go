package process

import (
	"runtime"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// These are looked up when first called.
var (
	kernel32         = windows.NewLazySystemDLL("kernel32.dll")
	processCycleTime = kernel32.NewProc("QueryProcessCycleTime")
	threadCycleTime  = kernel32.NewProc("QueryThreadCycleTime")
	counter          = kernel32.NewProc("QueryPerformanceCounter")
	counterFrequency = kernel32.NewProc("QueryPerformanceFrequency")
	memoryInfo       = kernel32.NewProc("K32GetProcessMemoryInfo")
	resumeProcess    = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
)

// cycles is zero where they are not counted, as under Wine.
func cycles(query *windows.LazyProc, of windows.Handle) (count uint64) {
	if query.Find() == nil {
		_, _, _ = query.Call(uintptr(of), uintptr(unsafe.Pointer(&count)))
	}
	return count
}

func readCounter(query *windows.LazyProc) (value int64) {
	_, _, _ = query.Call(uintptr(unsafe.Pointer(&value)))
	return value
}

// cyclesPerSecond spins for a few short spells. One that loses the core counts too few, so the highest stands.
var cyclesPerSecond = sync.OnceValue(func() (rate float64) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	frequency := readCounter(counterFrequency)
	for range 8 {
		start := readCounter(counter)
		before := cycles(threadCycleTime, windows.CurrentThread())
		for readCounter(counter) < start+frequency/2000 {
			continue
		}
		spent := cycles(threadCycleTime, windows.CurrentThread()) - before
		rate = max(rate, float64(spent)*float64(frequency)/float64(readCounter(counter)-start))
	}
	return rate
})

// clocks are a process's time by its count of cycles, and as the 15.6 ms timer has sampled it.
func clocks(process windows.Handle) (fine, sampled time.Duration) {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(process, &created, &exited, &kernel, &user)
	for _, t := range []windows.Filetime{kernel, user} {
		sampled += 100 * time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime))
	}
	if count := cycles(processCycleTime, process); count > 0 && cyclesPerSecond() > 0 {
		return time.Duration(float64(count) / cyclesPerSecond() * 1e9), sampled
	}
	return sampled, sampled
}

// workingSet reads PROCESS_MEMORY_COUNTERS.
func workingSet(process windows.Handle) (now, peak int64) {
	var counters struct {
		_         [2]uint32
		peak, now uintptr
		_         [6]uintptr
	}
	_, _, _ = memoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return int64(counters.now), int64(counters.peak)
}

type threadTally struct {
	threads  int
	runnable bool
}

// machine holds the last look at every thread, which is too slow to take for each program each time.
var machine struct {
	sync.Mutex
	taken     time.Time
	buffer    []uint64
	processes map[uint32]threadTally
}

func threadsOf(pid uint32) threadTally {
	machine.Lock()
	defer machine.Unlock()
	if time.Since(machine.taken) > 200*time.Millisecond {
		machine.processes, machine.taken = surveyThreads(), time.Now()
	}
	return machine.processes[pid]
}

func surveyThreads() map[uint32]threadTally {
	// thread is SYSTEM_THREAD_INFORMATION; each process's follow its own record.
	type thread struct {
		_             [3]int64
		_             uint32
		_             [3]uintptr
		_             [3]uint32
		state, reason uint32
	}
	const initialised, terminated, waiting, pageIn = 0, 4, 5, 9
	for {
		var needed uint32
		buffer := unsafe.Pointer(unsafe.SliceData(machine.buffer))
		err := windows.NtQuerySystemInformation(windows.SystemProcessInformation, buffer, uint32(8*len(machine.buffer)), &needed)
		if err == nil {
			break
		}
		if int(needed) <= 8*len(machine.buffer) {
			return nil
		}
		machine.buffer = make([]uint64, needed/4)
	}
	processes := map[uint32]threadTally{}
	for at := unsafe.Pointer(&machine.buffer[0]); ; {
		info := (*windows.SYSTEM_PROCESS_INFORMATION)(at)
		tally := threadTally{threads: int(info.NumberOfThreads)}
		for _, t := range unsafe.Slice((*thread)(unsafe.Add(at, unsafe.Sizeof(*info))), tally.threads) {
			if t.state != initialised && t.state != terminated && (t.state != waiting || t.reason == pageIn) {
				tally.runnable = true
			}
		}
		processes[uint32(info.UniqueProcessID)] = tally
		if info.NextEntryOffset == 0 {
			return processes
		}
		at = unsafe.Add(at, info.NextEntryOffset)
	}
}
