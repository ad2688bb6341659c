package gametest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/warren-judge/warren/proto/jsonwire"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

// counter is a game in which seat 0 gains a point in each frame. Its flaw is what Random must find.
type counter struct {
	flaw        string
	frame, last int
	drawn       int
}

func (c *counter) Settings() (rules, terrain jsonwire.Raw) { return []byte("{}"), []byte("{}") }
func (c *counter) Playing(int) bool                        { return c.frame < c.last }
func (c *counter) AppendStart(dst []byte, _ int) []byte    { return append(dst, "{}"...) }
func (c *counter) Apply(int)                               {}
func (c *counter) Fault(int)                               {}
func (c *counter) Step()                                   { c.frame++ }

func (c *counter) Standing() saiblo.Standing {
	return saiblo.Standing{Scores: []int{c.frame}, Over: c.frame == c.last}
}

func (c *counter) AppendView(dst []byte, _ int) []byte {
	switch c.flaw {
	case "a stale view":
		return fmt.Appendf(dst, `{"frame":%d}`, min(c.frame, 9))
	case "NaN":
		return fmt.Appendf(dst, `{"frame":%d,"x":NaN}`, c.frame)
	}
	return fmt.Appendf(dst, `{"frame":%d}`, c.frame)
}

func (c *counter) Decode(_ int, reply []byte) (string, error) {
	if string(reply) != "[]" && c.flaw == "junk leaves a trace" {
		c.drawn++
	}
	return "", nil
}

func (c *counter) Record(dst []byte) ([]byte, []replay.Event) {
	dst = fmt.Appendf(dst, `"drawn":%d`, c.drawn)
	if c.flaw == "a silent point" && c.frame == 9 {
		return dst, nil
	}
	return dst, []replay.Event{{Type: "point", Other: replay.NoSeat, Points: 1}}
}

// verdict keeps a failure instead of reporting it.
type verdict struct {
	testing.TB
	failure string
}

func (v *verdict) Fatalf(format string, args ...any) {
	v.failure = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestRandomFindsEachFlaw(t *testing.T) {
	for flaw, want := range map[string]string{
		"none":                "",
		"a stale view":        "want frame 10, got 9",
		"NaN":                 "not JSON",
		"a silent point":      "the events add up to [8]",
		"junk leaves a trace": "junk decoded",
		"partial settings":    "from its own Settings",
		"an invariant":        "frame 0: broken",
	} {
		game := &saiblo.Game{FrameRate: 60, Seats: []int{1}, Start: func(setup saiblo.Setup) (saiblo.World, error) {
			world := &counter{flaw: flaw, last: setup.Frames}
			if flaw == "partial settings" {
				world.drawn = len(setup.Rules)
			}
			return world, nil
		}}
		play := Play{Game: game, Setup: saiblo.Setup{Seats: 1, Frames: 50}, Reply: func(*rand.Rand, saiblo.World, int) string { return "[]" }}
		if flaw == "an invariant" {
			play.Invariants = func(saiblo.World) error { return errors.New("broken") }
		}
		v, done := &verdict{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			Random(v, play)
		}()
		<-done
		if !strings.Contains(v.failure, want) || (want == "") != (v.failure == "") {
			t.Errorf("%s: got %q, want %q", flaw, v.failure, want)
		}
	}
}
