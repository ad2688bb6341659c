package rabbit

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/warren-judge/warren/proto/rabbitwire"
	"github.com/warren-judge/warren/saiblo"
)

type (
	spot  = rabbitwire.Pose
	point = rabbitwire.Point
)

// match drives a world by replies and reads it as bots do.
type match struct {
	*world
	t testing.TB
}

// openField is 2000 × 2000, with a rock for each piece.
func openField(starts []spot, rocks ...rabbitwire.Piece) rabbitwire.Terrain {
	terrain := rabbitwire.Terrain{Starts: starts}
	terrain.Map = rabbitwire.Map{Width: 2000, Height: 2000, Borders: []rabbitwire.Shape{}, Blocks: []rabbitwire.Shape{}}
	for _, rock := range rocks {
		terrain.Blocks = append(terrain.Blocks, rabbitwire.Shape{rock})
	}
	return terrain
}

func toJSON(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}

func begin(t testing.TB, setup saiblo.Setup) match {
	t.Helper()
	if setup.Frames == 0 {
		setup.Frames = Game.Frames
	}
	game, err := Game.Start(setup)
	if err != nil {
		t.Fatal(err)
	}
	return match{game.(*world), t}
}

func on(t testing.TB, terrain rabbitwire.Terrain, rules string) match {
	t.Helper()
	return begin(t, saiblo.Setup{Seats: len(terrain.Starts), Map: toJSON(terrain), Rules: []byte(rules)})
}

// cmd writes a command, with its data if there is any.
func cmd(name string, data ...any) string {
	if len(data) == 0 {
		return fmt.Sprintf(`{"commandType":%q}`, name)
	}
	return fmt.Sprintf(`{"commandType":%q,"data":%s}`, name, toJSON(data[0]))
}

func (m match) send(seat int, commands ...string) (warning string) {
	m.t.Helper()
	return m.reply(seat, "["+strings.Join(commands, ",")+"]")
}

func (m match) reply(seat int, text string) (warning string) {
	m.t.Helper()
	warning, err := m.Decode(seat, []byte(text))
	if err != nil {
		m.t.Fatal(err)
	}
	m.Apply(seat)
	return warning
}

func (m match) until(frame int) {
	for m.frame < frame {
		m.Step()
	}
}

func viewOf(game saiblo.World) (view rabbitwire.Frame) {
	if err := json.Unmarshal(game.AppendView(nil, 0), &view); err != nil {
		panic(err)
	}
	return view
}

func (m match) seen(seat int) rabbitwire.Rabbit { return viewOf(m.world).Rabbits[seat] }

// want compares to a hundredth, which allows for the skin that a push leaves.
func (m match) want(what string, got, want any) {
	m.t.Helper()
	same := fmt.Sprint(got) == fmt.Sprint(want)
	switch g := got.(type) {
	case float64:
		same = math.Abs(g-want.(float64)) < 0.01
	case point:
		same = math.Hypot(g.X-want.(point).X, g.Y-want.(point).Y) < 0.01
	}
	if !same {
		m.t.Errorf("frame %d: %s is %v, want %v", m.frame, what, got, want)
	}
}

func xy(x, y float64) point { return point{X: x, Y: y} }

func facing(x, y, angle float64) spot { return spot{X: x, Y: y, Angle: angle} }
