package thuai6

import wire "github.com/warren-judge/warren/proto/thuai6wire"

const minMoveMillis = 5

// motion is the straight course of a character or a bullet.
type motion struct {
	heading
	// owed is the length that whole coordinates cut from the last step. The next step makes it up.
	owed float64
}

// advance takes one step from a point. A blocked step goes straight on as far as fits, and never slides.
func (h *half) advance(c *character, b body, from point, m *motion, length float64) (point, obstacle) {
	length += m.owed
	to := from.ahead(m.heading, length)
	met := h.inTheWay(c, b, to)
	if !met.found() {
		m.owed = max(0, length-from.distance(to))
		return to, met
	}
	m.owed = 0
	fits, tooFar := 0, int(length)+1
	for tooFar-fits > 1 {
		if middle := (fits + tooFar) / 2; h.inTheWay(c, b, from.ahead(m.heading, float64(middle))).found() {
			tooFar = middle
		} else {
			fits = middle
		}
	}
	return from.ahead(m.heading, float64(fits)), met
}

func (h *half) startMove(c *character, millis int, angle float64) bool {
	if millis < minMoveMillis || !c.state.Free() || c.task.walkMillis > 0 {
		return false
	}
	if !c.task.invisible {
		h.interrupt(c)
	}
	c.motion.heading, c.task.walkMillis = headingOf(angle), millis
	return true
}

func (h *half) walk(c *character) {
	millis := min(c.task.walkMillis, stepMillis)
	c.task.walkMillis -= millis
	if h.cellInTheWay(c.point, wire.Radius, walker).found() {
		return
	}
	to, met := h.advance(c, walker, c.point, &c.motion, float64(c.speed()*millis)/1000)
	if to != c.point {
		c.point, c.facing = to, c.motion.angle
	}
	switch {
	case met.character == h.tricker && c.charging && c.state.Free():
		h.ram(c)
	case met.benchMaker != nil:
		h.interrupt(met.benchMaker)
	case met.bullet != nil && met.bullet.resting():
		met.bullet.gone = true
		h.stun(h.tricker, c, mineStunMillis)
	}
}
