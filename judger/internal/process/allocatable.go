//go:build linux || windows

package process

// allocatable is where the system refuses allocations outright. It lies well above the limit,
// which is on memory in use, because runtimes and thread stacks allocate more than they touch.
func (l Limits) allocatable() int64 {
	if l.Memory == 0 {
		return 0
	}
	return l.Memory + l.Memory/2 + 256<<20
}
