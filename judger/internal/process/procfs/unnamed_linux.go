package procfs

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/warren-judge/warren/judger/internal/process/warden"
)

type inode struct{ device, number uint64 }

// unnamed holds the sizes of files that no folder lists.
type unnamed struct {
	scratch      string
	memory, disk map[inode]int64
}

// Unnamed measures what neither resident sizes nor a walk of scratch show: memory files and shared
// anonymous mappings, and deleted files that are still open or mapped. One that is only mapped counts
// as far as the mapping reaches. It is slow, and safe to call beside a Meter.
func Unnamed(tasks []warden.Task, scratch string) (memory, disk int64) {
	u := unnamed{scratch: scratch + "/", memory: map[inode]int64{}, disk: map[inode]int64{}}
	opened := unnamed{scratch: u.scratch, memory: map[inode]int64{}, disk: map[inode]int64{}}
	seen := map[int]bool{}
	for _, task := range tasks {
		if !seen[task.Process] && u.addMappings(task.ID) {
			seen[task.Process] = true
			opened.addOpenFiles(task.ID)
		}
	}
	return total(u.memory, opened.memory), total(u.disk, opened.disk)
}

// total prefers an open file's true size to the reach of its mappings.
func total(mapped, opened map[inode]int64) (sum int64) {
	for file, size := range mapped {
		if _, known := opened[file]; !known {
			sum += size
		}
	}
	for _, size := range opened {
		sum += size
	}
	return sum
}

// kind is the tally that a file belongs to, going by its name in /proc, or nil.
func (u *unnamed) kind(name string) map[inode]int64 {
	switch {
	case strings.HasPrefix(name, "[anon_shmem:"):
		return u.memory
	case !strings.HasSuffix(name, " (deleted)"):
		return nil
	case strings.HasPrefix(name, u.scratch):
		return u.disk
	case strings.HasPrefix(name, "/memfd:"), strings.HasPrefix(name, "/dev/zero"):
		return u.memory
	}
	return nil
}

// addMappings reports whether the task still has any.
func (u *unnamed) addMappings(task int) (alive bool) {
	maps, err := os.Open(taskPath(task, "maps"))
	if err != nil {
		return false
	}
	defer func() { _ = maps.Close() }()
	for lines := bufio.NewScanner(maps); lines.Scan(); {
		alive = true
		line := lines.Text()
		tally := u.kind(line[max(0, strings.IndexAny(line, "/[")):])
		if tally == nil {
			continue
		}
		var start, end, offset, number uint64
		var major, minor uint32
		var rights string
		_, err := fmt.Sscanf(line, "%x-%x %s %x %x:%x %d", &start, &end, &rights, &offset, &major, &minor, &number)
		if file := (inode{unix.Mkdev(major, minor), number}); err == nil {
			tally[file] = max(tally[file], int64(min(offset, 1<<40)+end-start))
		}
	}
	return alive
}

func (u *unnamed) addOpenFiles(task int) {
	entries, _ := os.ReadDir(taskPath(task, "fd"))
	for _, entry := range entries {
		link := taskPath(task, "fd/"+entry.Name())
		name, _ := os.Readlink(link)
		var stat unix.Stat_t
		if tally := u.kind(name); tally != nil && unix.Stat(link, &stat) == nil && stat.Nlink == 0 {
			tally[inode{stat.Dev, stat.Ino}] = stat.Blocks * 512
		}
	}
}
