package thuai6

import (
	wire "github.com/warren-judge/warren/proto/thuai6wire"
	"github.com/warren-judge/warren/saiblo/replay"
)

const (
	graduatePoints  = 1000
	eliminatePoints = 1000
	knockDownPoints = 50
	destroyPoints   = 50
	rousePoints     = 100
	shieldPoints    = 50
	piercePoints    = 50
	extraLifePoints = 100
	// A whole classroom pays learnPoints to learn and sabotagePoints to undo.
	learnPoints    = 200
	sabotagePoints = 100
	// basicHP is the damage that pays 100 points, and the healing that pays 50.
	basicHP = 1_500_000

	pinDownRange = 5000
)

func damagePoints(hp int) int      { return hp * 100 / basicHP }
func healPoints(hp int) int        { return hp * 50 / basicHP }
func stunPoints(millis int) int    { return millis * 20 / 1000 }
func pinDownPoints(millis int) int { return millis * 246 / 100_000 }

// progressPoints is the share of a whole classroom's points that lies between two values of its progress.
func progressPoints(low, high, whole int) int {
	return high*whole/wire.FullProgress - low*whole/wire.FullProgress
}

// report records what c did, to other if that is not nil, and pays c's player. No score changes anywhere else.
func (h *half) report(event string, c, other *character, points int, detail string) {
	h.players[c.player()].score += points
	if c == h.tricker {
		h.info.TrickerScore += points
	} else {
		h.info.StudentScore += points
	}
	otherSeat := replay.NoSeat
	if other != nil {
		otherSeat = h.seats[other.player()]
	}
	h.events = append(h.events, replay.Event{Type: event, Seat: h.seats[c.player()], Other: otherSeat, Points: points, Detail: detail})
}

// pay reports gradual work only in the steps in which it earns a point.
func (h *half) pay(event string, c *character, points int) {
	if points > 0 {
		h.report(event, c, nil, points, "")
	}
}

func (h *half) announce(event, detail string) {
	h.events = append(h.events, replay.Event{Type: event, Seat: replay.NoSeat, Other: replay.NoSeat, Detail: detail})
}

// pinDown pays a student for an unbroken stay near the tricker.
func (h *half) pinDown(c *character) {
	if !c.closerThan(h.tricker.point, pinDownRange) || !c.class.pupil || !c.standing() || c.state == wire.Stunned {
		c.pinMillis = 0
		return
	}
	c.pinMillis += stepMillis
	h.pay(wire.EventPinDown, c, pinDownPoints(c.pinMillis)-pinDownPoints(c.pinMillis-stepMillis))
}

// teacherDivisor shares out what Teachers earn: it doubles with each Teacher after the first.
func (h *half) teacherDivisor() int {
	divisor := 1
	for _, c := range h.players {
		if c.class.Name == wire.Teacher {
			divisor *= 2
		}
	}
	return divisor / 2
}
