package main

import (
	"bufio"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warren-judge/warren/proto"
)

func TestTheBinary(t *testing.T) {
	dir := t.TempDir()
	binary, replay := filepath.Join(dir, "logic.exe"), filepath.Join(dir, "replay.json")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	t.Run("links only the three required libraries and what they need", func(t *testing.T) {
		info, err := buildinfo.ReadFile(binary)
		if err != nil {
			t.Fatal(err)
		}
		allowed := []string{"github.com/json-iterator/", "github.com/modern-go/", "github.com/rs/zerolog", "github.com/mattn/", "golang.org/x/sys"}
		for _, module := range info.Deps {
			if !slices.ContainsFunc(allowed, func(prefix string) bool { return strings.HasPrefix(module.Path, prefix) }) {
				t.Error("it links", module.Path)
			}
		}
	})

	t.Run("closes the replay when the judger stops reading", func(t *testing.T) {
		cmd := exec.Command(binary)
		stdin, _ := cmd.StdinPipe()
		stdout, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = stdin.Write(proto.AppendPacket(nil, fmt.Appendf(nil, `{"player_list":[1],"replay":%q}`, replay)))
		_, _ = bufio.NewReader(stdout).ReadString(']')
		_ = stdout.Close()
		_, _ = stdin.Write(proto.AppendPacket(nil, []byte(`{"player":0,"content":"[]"}`)))
		_ = cmd.Wait()
		if saved, _ := os.ReadFile(replay); cmd.ProcessState.ExitCode() != 1 || !json.Valid(saved) {
			t.Errorf("%v, and the replay ends in %q", cmd.ProcessState, saved[max(0, len(saved)-80):])
		}
	})
}
