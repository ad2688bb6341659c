package rabbit

import (
	"math"
	"testing"

	"github.com/warren-judge/warren/proto/rabbitwire"
)

var back = cmd("goBack")

func TestOneFrameOfEachCommand(t *testing.T) {
	for _, c := range []struct {
		name                        string
		commands                    []string
		move, dir                   int
		angle, angularSpeed, signed float64
		warns                       bool
	}{
		{"noop", []string{noop}, 0, 0, 0, 0, 0, false},
		{"forward", []string{forward}, 1, 0, 0, 0, 5, false},
		{"back", []string{back}, -1, 0, 0, 0, -5, false},
		{"the later command wins", []string{forward, back}, -1, 0, 0, 0, -5, false},
		{"right by default", []string{forward, cmd("turnRight")}, 1, 1, 0.05, 0.05, 5, false},
		{"null is the default", []string{forward, cmd("turnLeft", nil)}, 1, -1, -0.05, 0.05, 5, false},
		{"a number in a string", []string{forward, cmd("turnLeft", "0.08")}, 1, -1, -0.08, 0.08, 5, false},
		{"right in reverse", []string{back, cmd("turnRight", 0.1)}, -1, 1, -0.1, 0.1, -5, false},
		{"no turning at rest", []string{cmd("turnRight", 0.1)}, 0, 1, 0, 0.1, 0, false},
		{"clamped down", []string{forward, cmd("turnRight", 3)}, 1, 1, 0.1, 0.1, 5, true},
		{"clamped up", []string{forward, cmd("turnRight", -3)}, 1, 1, 0.01, 0.01, 5, true},
		{"steer back", []string{forward, cmd("turnLeft"), cmd("steerBack")}, 1, 0, 0, 0, 5, false},
		{"stop also straightens", []string{forward, cmd("turnLeft"), cmd("stop")}, 0, 0, 0, 0, 0, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := on(t, openField([]spot{facing(500, 500, 0)}), "")
			m.want("a warning", m.send(0, c.commands...) != "", c.warns)
			m.Step()
			r, velocity := m.seen(0), xy(c.signed*math.Cos(c.angle), c.signed*math.Sin(c.angle))
			m.want("states and angles", []any{r.MoveState, r.DirState, r.Angle, r.AngularSpeed}, []any{c.move, c.dir, c.angle, c.angularSpeed})
			m.want("speed", r.Speed, math.Abs(c.signed))
			m.want("velocity", r.Velocity, velocity)
			m.want("position", r.Position, xy(500+velocity.X, 500+velocity.Y))
		})
	}
}

func TestCommandsWaitForApplyAndAnIllegalListDoesNothing(t *testing.T) {
	m := on(t, openField([]spot{facing(500, 500, 0)}), "")
	if _, err := m.Decode(0, []byte(forward)); err != nil {
		t.Fatal(err)
	}
	m.Step()
	if _, err := m.Decode(0, []byte("["+forward+",7]")); err == nil {
		t.Fatal("an illegal entry passed")
	}
	m.Apply(0)
	m.Step()
	m.want("position", m.seen(0).Position, xy(500, 500))
}

func TestAngleWraps(t *testing.T) {
	m := on(t, openField([]spot{facing(500, 500, 3.1)}), "")
	m.send(0, forward, cmd("turnRight", 0.1))
	m.Step()
	m.want("angle", m.seen(0).Angle, 3.2-2*math.Pi)
}

func TestRabbitsSlideAlongTheBorderForFree(t *testing.T) {
	terrain := openField([]spot{facing(500, 200, -math.Pi/4)})
	terrain.Borders = []rabbitwire.Shape{{rectangle(0, 0, 600, 100), rectangle(600, 0, 640, 100), rectangle(640, 0, 2000, 100)}}
	m := on(t, terrain, "")
	m.send(0, forward)
	m.until(100)
	r := m.seen(0)
	m.want("y", r.Position.Y, 100+30*math.Sqrt2)
	m.want("x within a pixel, after two seams", math.Abs(r.Position.X-(500+500/math.Sqrt2)) < 1, true)
	m.want("score and rebounding", []any{r.Score, r.Rebounding}, []any{10, false})
	m.until(1800)
	m.want("position in the corner", m.seen(0).Position, xy(2000-30*math.Sqrt2, 100+30*math.Sqrt2))
	m.want("score, as the border is no collision", m.seen(0).Score, 7)
}

// In each case the rabbits touch in frame 4. The velocities are the formula's, worked by hand.
func TestReboundFormula(t *testing.T) {
	for _, c := range []struct {
		name     string
		other    spot
		command  string
		own, its point
	}{
		{"head on", facing(600, 500, math.Pi), forward, xy(-1.2-1.5-3.5, 0), xy(6.2, 0)},
		{"in reverse", facing(600, 500, 0), back, xy(-6.2, 0), xy(6.2, 0)},
		{"into one at rest", facing(580, 510, 0), noop, xy(-6.2, -0.2), xy(6.2, 0.2)},
		{"into a flank", facing(580, 480, math.Pi/2), forward, xy(-1.2-1.5, 3.5), xy(1.2+3.5, -1.5)},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := on(t, openField([]spot{facing(500, 500, 0), c.other}), "")
			m.send(0, forward)
			m.send(1, c.command)
			m.until(3)
			m.want("rebounding", m.seen(0).Rebounding, false)
			m.Step()
			for seat, velocity := range []point{c.own, c.its} {
				r := m.seen(seat)
				m.want("rebounding", r.Rebounding, true)
				m.want("velocity", r.Velocity, velocity)
				m.want("speed along reboundAngle", xy(r.Speed*math.Cos(r.ReboundAngle), r.Speed*math.Sin(r.ReboundAngle)), velocity)
			}
		})
	}
}

func TestReboundRunsOutAndThenCommandsAct(t *testing.T) {
	m := on(t, openField([]spot{facing(500, 500, 0), facing(580, 500, 0)}), "")
	m.send(0, forward)
	m.until(4)
	m.send(0, back, cmd("turnLeft"))
	m.Step()
	r := m.seen(0)
	m.want("position", r.Position, xy(520-6.2, 500))
	m.want("speed", r.Speed, 6.05)
	m.want("states and angle", []any{r.MoveState, r.DirState, r.Angle}, []any{-1, -1, 0})
	// 6.2 is gone after 42 steps of 0.15.
	m.until(45)
	m.want("rebounding", m.seen(0).Rebounding, true)
	m.Step()
	r = m.seen(0)
	m.want("rebounding and angle", []any{r.Rebounding, r.Angle}, []any{false, 0})
	m.want("position", r.Position, xy(520-42*(6.2+0.05)/2, 500))
	m.Step()
	m.want("angle", m.seen(0).Angle, 0.05)
}

func TestRockReboundUsesTheWholeRocksCentreAndCostsOnce(t *testing.T) {
	terrain := openField([]spot{facing(500, 500, 0)})
	// Areas of 10000 round (600, 450) and 30000 round (600, 650) put the centre at (600, 600).
	terrain.Blocks = []rabbitwire.Shape{{rectangle(550, 400, 650, 500), rectangle(550, 500, 650, 800)}}
	m := on(t, terrain, "")
	m.send(0, forward)
	m.until(4)
	r := m.seen(0)
	m.want("velocity", r.Velocity, xy(-80*0.02-5, -100*0.02))
	m.want("score and energy", []int{r.Score, r.Energy}, []int{9, 1000})
}

func TestTheTurnedRectangleCollides(t *testing.T) {
	// The rock's tip is 35 from the rabbit's centre as it passes: clear of a side, within reach of a corner.
	tip := rabbitwire.Piece{xy(600, 535), xy(620, 600), xy(580, 600)}
	m := on(t, openField([]spot{facing(500, 500, 0)}, tip), "")
	m.send(0, forward)
	m.until(60)
	m.want("score", m.seen(0).Score, 10)
	if _, err := Game.Start(setupOf(openField([]spot{facing(600, 500, math.Pi/4)}, tip))); err == nil {
		t.Error("a corner on the tip was not found")
	}
}

// The rocks' centres are at x = 382.5 and 617.5, and the rabbit meets them at 495 and 505.
func TestRockAfterRockFollowsTheFormula(t *testing.T) {
	m := on(t, openField([]spot{facing(501, 500, 0)}, rectangle(300, 400, 465, 600), rectangle(535, 400, 700, 600)), "")
	m.send(0, forward)
	came := 5.0
	for hits := 0; hits < 4; {
		m.Step()
		r := m.seen(0)
		if r.Velocity.X*came < 0 {
			hits++
			if want := 0.02*112.5 + math.Abs(came); math.Abs(r.Speed-want) > 0.01 {
				t.Fatalf("hit %d left at %v, want %v", hits, r.Speed, want)
			}
		}
		came = r.Velocity.X
	}
}

func TestNoRabbitRattlesBetweenRocksForEver(t *testing.T) {
	lane := openField([]spot{facing(500, 500, 0)}, rectangle(300, 400, 465, 600), rectangle(535, 400, 700, 600))
	m := on(t, lane, "")
	m.send(0, forward)
	m.Step()
	m.send(0, cmd("stop"))
	m.until(30)
	m.want("score, as rocks cost once in 30 frames", m.seen(0).Score, 9)
	m.until(200)
	if r := m.seen(0); r.Rebounding || r.Score < 6 {
		t.Errorf("still rattling: %+v", r)
	}
}

func TestARabbitWithNoRoomToTurnDrivesOn(t *testing.T) {
	terrain := openField([]spot{facing(100, 31, 0)})
	terrain.Borders = []rabbitwire.Shape{{rectangle(0, 62, 2000, 100)}}
	m := on(t, terrain, "")
	m.send(0, forward, cmd("turnRight", 0.1))
	m.until(100)
	m.want("x", m.seen(0).Position.X, 600.0)
}
