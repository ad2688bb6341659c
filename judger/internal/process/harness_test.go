package process

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/warren-judge/warren/internal/need"
)

const megabyte = 1 << 20

// acts are what the test binary does when it is started as a bot.
var acts = map[string]func(args []string){}

func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "act" {
		time.AfterFunc(time.Minute, func() { os.Exit(99) })
		acts[os.Args[2]](os.Args[3:])
		os.Exit(0)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// act is the command for one of acts. Argv[0] is absolute, so a bot can call it too.
func act(name string, args ...string) []string {
	self := os.Args[0]
	if len(os.Args) < 2 || os.Args[1] != "act" {
		self = must(os.Executable())
	}
	return append([]string{self, "act", name}, args...)
}

func child(name string, args ...string) *exec.Cmd {
	argv := act(name, args...)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd
}

func sayAndRest(words ...any) {
	fmt.Println(words...)
	time.Sleep(time.Minute)
}

type bot struct {
	*Process
	t       *testing.T
	scratch string
	output  *bufio.Reader
}

// start fills in a scratch folder and joins stdout and stderr.
func start(t *testing.T, spec Spec) *bot {
	t.Helper()
	if spec.Sandbox && SandboxError() != nil {
		need.Met(t, SandboxError())
	}
	if build, ok := debug.ReadBuildInfo(); ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		if spec.Limits.Memory > 0 && spec.Limits.Memory < DefaultLimits.Memory {
			t.Skip("a bot with the race detector does not fit in a small memory limit")
		}
	}
	dir, remove, err := NewScratch()
	check(err)
	t.Cleanup(remove)
	reader, writer, err := os.Pipe()
	check(err)
	t.Cleanup(func() { _ = reader.Close() })
	defer writer.Close()
	spec.Scratch, spec.Stdout, spec.Stderr = dir, writer, writer
	p, err := Start(spec)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Stop() })
	return &bot{p, t, dir, bufio.NewReader(reader)}
}

func (b *bot) line() string {
	b.t.Helper()
	line, err := b.output.ReadString('\n')
	if err != nil {
		b.t.Fatalf("the bot said %q and ended with %+v", line, b.Stop())
	}
	return strings.TrimSpace(line)
}

// finish waits for the bot to end by itself.
func (b *bot) finish() (string, Exit) {
	var said strings.Builder
	must(b.output.WriteTo(&said))
	<-b.Done()
	return said.String(), b.Stop()
}

func (b *bot) until(what string, reached func(Status) bool) Status {
	b.t.Helper()
	var status Status
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if status = b.Inspect(); reached(status) {
			return status
		}
	}
	b.t.Fatalf("never %s: %+v", what, status)
	return status
}
