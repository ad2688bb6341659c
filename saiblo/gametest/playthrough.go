package gametest

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/warren-judge/warren/saiblo"
)

var update = flag.Bool("update", false, "rewrite the checked-in files that tests compare with")

// Playthrough plays a scenario and compares its story with a checked-in file, which turns a change of the rules into
// a readable diff. The story has every event, and the drawn state at each multiple of every frames.
func Playthrough(t testing.TB, game *saiblo.Game, scenario saiblo.Scenario, every int, path string) {
	t.Helper()
	teller := &storyteller{every: every}
	told := *game
	told.Start = func(setup saiblo.Setup) (_ saiblo.World, err error) {
		if teller.World, err = game.Start(setup); err == nil {
			teller.tell()
		}
		return teller, err
	}
	script := scenario.Script
	scenario.Script = func(_ saiblo.World, seat, frame int) (string, int) { return script(teller.World, seat, frame) }
	var inputs digest
	if err := saiblo.Rehearse(&told, scenario, nil, func(input []byte, _ saiblo.World) { inputs.add(input) }); err != nil {
		t.Fatal(err)
	}
	Golden(t, path, fmt.Appendf(teller.story, "scores %v; CRC-32 of the inputs of seat %d: %08x\n",
		teller.Standing().Scores, scenario.Seat, inputs))
}

type storyteller struct {
	saiblo.World
	every, frame int
	story        []byte
}

func (s *storyteller) Step() {
	s.World.Step()
	s.frame++
	s.tell()
}

func (s *storyteller) tell() {
	drawn, events := s.Record(nil)
	for _, event := range events {
		s.story = fmt.Appendf(s.story, "%d %+v\n", s.frame, event)
	}
	if s.frame%s.every == 0 || s.Standing().Over {
		s.story = fmt.Appendf(s.story, "%d %s\n", s.frame, drawn)
	}
}

// Golden compares text with a checked-in file. With go test -update it writes the file instead.
func Golden(t testing.TB, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	// Git may check text out with CRLF.
	if difference := firstDifference(bytes.ReplaceAll(want, []byte("\r\n"), []byte("\n")), got); difference != "" {
		t.Fatalf("%s differs at %s\nIf that is meant, run this test with -update.", path, difference)
	}
}

// firstDifference describes the first line that differs, or is empty.
func firstDifference(want, got []byte) string {
	for line := 1; len(want) > 0 || len(got) > 0; line++ {
		var wantLine, gotLine []byte
		wantLine, want, _ = bytes.Cut(want, []byte("\n"))
		gotLine, got, _ = bytes.Cut(got, []byte("\n"))
		if !bytes.Equal(wantLine, gotLine) {
			return fmt.Sprintf("line %d:\nwant %.2000s\n got %.2000s", line, wantLine, gotLine)
		}
	}
	return ""
}
