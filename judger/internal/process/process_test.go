package process

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func touch(size int) []byte {
	memory := make([]byte, size)
	for i := 0; i < size; i += 4096 {
		memory[i] = 1
	}
	return memory
}

func init() {
	acts["rest"] = func([]string) { sayAndRest(os.Getpid()) }
	acts["exit"] = func(args []string) { os.Exit(must(strconv.Atoi(args[0]))) }
	acts["environment"] = func([]string) { fmt.Println(strings.Join(os.Environ(), "\n")) }
	acts["spin"] = func([]string) {
		for fmt.Println("spinning"); ; {
			runtime.KeepAlive(time.Now())
		}
	}
	acts["hold"] = func(args []string) {
		memory := touch(must(strconv.Atoi(args[0])) * megabyte)
		sayAndRest("holding")
		runtime.KeepAlive(memory)
	}
	acts["brood"] = func(args []string) {
		for range must(strconv.Atoi(args[0])) {
			_ = child(args[1], args[2:]...).Start()
		}
		time.Sleep(time.Minute)
	}
	acts["fill"] = func([]string) {
		check(os.MkdirAll("a/b", 0o700))
		for i := range 3 {
			check(os.WriteFile(fmt.Sprint("a/b/", i), make([]byte, megabyte), 0o600))
		}
		check(os.Chmod("a", 0))
	}
}

func TestExitTellsItsOwnEndFromStop(t *testing.T) {
	if _, exit := start(t, Spec{Argv: act("exit", "7"), Limits: DefaultLimits}).finish(); exit.Code != 7 || exit.Killed || exit.Signal != "" {
		t.Errorf("after exit 7: %+v", exit)
	}
	b := start(t, Spec{Argv: act("rest"), Limits: DefaultLimits})
	b.line()
	exit := b.Stop()
	if !exit.Killed || exit.Code != 0 || exit.Signal != "" || exit.Breach != None {
		t.Errorf("after Stop: %+v", exit)
	}
	if <-b.Done(); b.Stop() != exit || b.CPU() != exit.CPU || b.Inspect().PeakMemory != exit.PeakMemory {
		t.Errorf("the figures moved after Stop")
	}
}

func TestStartNamesWhatIsMissing(t *testing.T) {
	for command, want := range map[string]error{filepath.Join("absent", "bot.exe"): fs.ErrNotExist, "absent-command": exec.ErrNotFound} {
		for _, sandbox := range []bool{false, SandboxError() == nil} {
			_, err := Start(Spec{Argv: []string{command}, Limits: DefaultLimits, Sandbox: sandbox})
			if !errors.Is(err, want) || !strings.Contains(err.Error(), command) {
				t.Errorf("%s: %v", command, err)
			}
		}
	}
}

func TestEnvironmentIsClean(t *testing.T) {
	t.Setenv("USERS_TOKEN", "secret")
	b := start(t, Spec{Argv: act("environment"), Env: []string{"EXTRA=a=b c", "MKL_NUM_THREADS=2"}})
	said, _ := b.finish()
	lines := strings.Split(said, "\n")
	for _, want := range []string{"EXTRA=a=b c", "MKL_NUM_THREADS=2", "OPENBLAS_NUM_THREADS=1", "HOME=" + b.scratch, "TMPDIR=" + b.scratch} {
		if !slices.Contains(lines, want) {
			t.Errorf("no %s in %q", want, lines)
		}
	}
	for _, unwanted := range []string{"secret", "MKL_NUM_THREADS=1", "WARREN_", "GOMAXPROCS"} {
		if strings.Contains(said, unwanted) {
			t.Errorf("%s in %q", unwanted, lines)
		}
	}
}

func TestClockRunsOnlyWhileComputing(t *testing.T) {
	busy, idle := start(t, Spec{Argv: act("spin"), Limits: DefaultLimits}), start(t, Spec{Argv: act("rest"), Limits: DefaultLimits})
	idle.line()
	before := idle.until("blocked", func(s Status) bool { return !s.Runnable }).CPU
	busy.until("charged", func(s Status) bool { return s.CPU > 200*time.Millisecond })
	if charged := idle.CPU() - before; charged > 20*time.Millisecond {
		t.Errorf("charged %v for sleeping", charged)
	}
}

func TestMemoryOfChildrenIsSummed(t *testing.T) {
	b := start(t, Spec{Argv: act("brood", "3", "hold", "30"), Limits: Limits{Memory: 80 * megabyte}})
	status := b.until("in breach", func(s Status) bool { return s.Breach != None })
	if status.Breach != Memory || status.PeakMemory < 80*megabyte || b.Stop().Breach != Memory {
		t.Errorf("%+v", status)
	}
}

func TestPeakMemoryIsTheProgramsOwn(t *testing.T) {
	ballast := touch(100 * megabyte)
	b := start(t, Spec{Argv: act("hold", "20"), Limits: Limits{Memory: 64 * megabyte}})
	if said := b.line(); said != "holding" {
		t.Fatal(said)
	}
	if exit := b.Stop(); exit.PeakMemory < 20*megabyte || exit.Breach != None {
		t.Errorf("%+v", exit)
	}
	runtime.KeepAlive(ballast)
}

func TestProcessLimit(t *testing.T) {
	within := start(t, Spec{Argv: act("brood", "3", "rest"), Limits: Limits{Processes: 4}})
	for range 3 {
		within.line()
	}
	if status := within.until("four", func(s Status) bool { return s.Processes == 4 }); status.Breach != None || status.Threads < 4 {
		t.Errorf("at the limit: %+v", status)
	}
	past := start(t, Spec{Argv: act("brood", "8", "rest"), Limits: Limits{Processes: 4}})
	past.until("in breach", func(s Status) bool { return s.Breach == Processes })
}

func TestScratchLimit(t *testing.T) {
	for limit, want := range map[int64]Breach{2 * megabyte: Scratch, 4 * megabyte: None} {
		if said, exit := start(t, Spec{Argv: act("fill"), Limits: Limits{Scratch: limit, Memory: 1 << 30}}).finish(); exit.Breach != want || exit.Code != 0 {
			t.Errorf("3 MB under a limit of %d: %+v %s", limit, exit, said)
		}
	}
}
