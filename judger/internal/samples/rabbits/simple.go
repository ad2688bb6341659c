// Package rabbits holds the sample bots of Crazy Geek Rabbit. All steer round rocks; they differ in where they go and
// what they stake.
package rabbits

import (
	"io"
	"math"
	"math/rand/v2"

	"github.com/warren-judge/warren/sdk/go/rabbit"
)

const (
	fullEnergy   = 1000
	refillFrames = 1800
)

// Wanderer drives from one spot to another, and stakes little on whoever it runs into.
func Wanderer(in io.Reader, out io.Writer) error {
	var stroll tour
	return play(in, out, func(state *rabbit.State, c *chart) plan {
		return plan{goal: stroll.next(state, c), stake: 20}
	})
}

// Brawler charges the nearest rival with a fixed stake, and strolls to catch its breath after each bump.
func Brawler(in io.Reader, out io.Writer) error {
	var stroll tour
	var rest breather
	return play(in, out, func(state *rabbit.State, c *chart) plan {
		want := plan{goal: stroll.next(state, c), stake: 100}
		if prey, found := nearest(state.Me(), state.Rivals()); rest.over(state, 300) && found {
			want.goal = prey.Position
		}
		return want
	})
}

// Hunter goes for the gold, or else for a rival with no more energy than its own, and runs from an invincible one.
func Hunter(in io.Reader, out io.Writer) error {
	var stroll tour
	var rest breather
	return play(in, out, func(state *rabbit.State, c *chart) plan {
		me := state.Me()
		want := plan{goal: stroll.next(state, c)}
		var weaker []rabbit.Rabbit
		for _, rival := range state.Rivals() {
			if rival.Invincible {
				want.threats = append(want.threats, rival)
			} else if me.Invincible || rival.Energy <= me.Energy+200 {
				weaker = append(weaker, rival)
			}
		}
		if prey, found := nearest(me, weaker); rest.over(state, 240) && found {
			want.goal = intercept(me, prey)
		}
		if gold, present := state.Now.GoldCarrot.Position(); present {
			want.goal = gold
		}
		if rival, found := nearest(me, state.Rivals()); found {
			want.stake = min(rival.Energy+1, 120)
		}
		return want
	})
}

// tour is a seeded string of spots to visit.
type tour struct {
	random *rand.Rand
	spot   rabbit.Point
	giveUp int
}

func (t *tour) next(state *rabbit.State, c *chart) rabbit.Point {
	if t.random == nil {
		t.random = rand.New(rand.NewPCG(uint64(state.MyID), 1))
	}
	if state.Now.Frame >= t.giveUp || rabbit.Distance(state.Me().Position, t.spot) < 80 {
		t.giveUp = state.Now.Frame + 240
		for range 100 {
			cell := t.random.IntN(len(c.rock))
			if t.spot = c.centre(cell); c.open(cell) {
				break
			}
		}
	}
	return t.spot
}

// breather times a pause after each rebound.
type breather struct{ until int }

func (b *breather) over(state *rabbit.State, frames int) bool {
	if state.Me().Rebounding && state.Now.Frame >= b.until {
		b.until = state.Now.Frame + frames
	}
	return state.Now.Frame >= b.until
}

func nearest(me rabbit.Rabbit, rivals []rabbit.Rabbit) (closest rabbit.Rabbit, found bool) {
	shortest := math.Inf(1)
	for _, rival := range rivals {
		if distance := rabbit.Distance(me.Position, rival.Position); distance < shortest {
			closest, shortest = rival, distance
		}
	}
	return closest, len(rivals) > 0
}

// intercept aims ahead of a moving rival.
func intercept(me, prey rabbit.Rabbit) rabbit.Point {
	return lead(&prey, min(rabbit.Distance(me.Position, prey.Position)/(2*speed), 20))
}
