package main

import (
	"archive/zip"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/warren-judge/warren/internal/need"
	"github.com/warren-judge/warren/logic/games"
)

func unzip(t *testing.T, archive, into string) {
	t.Helper()
	files, err := zip.OpenReader(archive)
	if err == nil {
		defer files.Close()
		err = os.CopyFS(into, files)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// TestRelease goes the operator's and the student's way, outside the checkout, with a release for this machine alone.
func TestRelease(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the packaged logic runs on Linux")
	}
	need.Tools(t, "python3", "make", "tar", "sha256sum")
	dir := t.TempDir()
	t.Setenv("WARREN_CACHE", filepath.Join(dir, "cache"))
	if !need.Strict() {
		t.Setenv("WARREN_NO_SANDBOX", "1") // a developer's kernel may have none, and the code is all ours
	}
	if err := (release{root: "../..", version: "v9.8.7", targets: []string{"linux/" + runtime.GOARCH}}).write(dir); err != nil {
		t.Fatal(err)
	}
	run := func(in, script string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", script)
		cmd.Dir = in
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, output)
		}
		return string(output)
	}
	run(dir, "sha256sum -c SHA256SUMS")

	for _, game := range games.All {
		home := filepath.Join(dir, game.Name)
		unzip(t, filepath.Join(dir, "saiblo-"+game.Name+".zip"), home)
		unzip(t, filepath.Join(home, game.Name+"-students.zip"), filepath.Join(home, "student"))
		run(home, "(cd student/judger && sha256sum -c SHA256SUMS); tar xzf student/judger/judger-linux-*.tar.gz")
		if got := run(home, "./judger --version"); !strings.Contains(got, "v9.8.7") {
			t.Errorf("--version: %s", got)
		}

		seats := game.Seats[len(game.Seats)-1]
		bots := strings.Repeat(" sample-python.zip", seats)
		got := run(home, "./judger run --json --logic logic --frames 30 --out match"+bots)
		text, _ := os.ReadFile(filepath.Join(home, "match", "replay.json"))
		if strings.Count(got, `"end_state": "OK"`) != seats || !bytes.Contains(text, []byte(`"game":"`+game.Name+`"`)) {
			t.Errorf("%s by its launcher:\n%s", game.Name, got)
		}

		page, _ := os.ReadFile(filepath.Join(home, "player", "player.html"))
		cover, _ := os.ReadFile(filepath.Join(home, "player", "cover.png"))
		if !bytes.Contains(page, []byte(`{"game":"`+game.Name+`"}`)) || !bytes.HasPrefix(cover, []byte("\x89PNG")) {
			t.Errorf("%s lacks its player or cover", game.Name)
		}
	}
	run(filepath.Join(dir, games.All[0].Name), "./judger check --frames 300 student/sample-python.zip")
}

func TestRefusesBadSettings(t *testing.T) {
	for want, r := range map[string]release{
		"-version":     {version: "v1 -X other=1"},
		`"plan9/386"`:  {version: "v1", targets: []string{"plan9/386"}},
		"Linux target": {version: "v1", targets: []string{"darwin/arm64"}},
	} {
		if err := r.write(t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error about %s, got %v", want, err)
		}
	}
}
