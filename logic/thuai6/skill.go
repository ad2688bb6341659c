package thuai6

import wire "github.com/warren-judge/warren/proto/thuai6wire"

// skill is one unit of a class's abilities. Only begin is required.
type skill struct {
	name               string
	cooldown, duration int
	points             int
	// anyState lets it be used by a character that is not free.
	anyState bool
	// refuses turns a use down at no cost, and ends the pulses early.
	refuses func(h *half, c *character, param int) bool
	begin   func(h *half, c *character, use cast)
	// pulse runs after each interval while the skill lasts.
	interval int
	pulse    func(h *half, c *character, param int)
	end      func(h *half, c *character)
}

// cast is a character's latest use of a skill.
type cast struct {
	param                   int
	usedAt, endsAt, readyAt int
}

func (h *half) useSkill(c *character, index, param int) bool {
	if index < 0 || index >= len(c.class.skills) {
		return false
	}
	s := c.class.skills[index]
	if h.now < c.casts[index].readyAt || !s.anyState && !c.state.Free() || s.refuses != nil && s.refuses(h, c, param) {
		return false
	}
	c.casts[index] = cast{param: param, usedAt: h.now, endsAt: h.now + s.duration, readyAt: h.now + s.cooldown}
	h.report(wire.EventSkill, c, nil, s.points, s.name)
	s.begin(h, c, c.casts[index])
	return true
}

func (h *half) runSkills(c *character) {
	for i, s := range c.class.skills {
		switch use := &c.casts[i]; {
		case h.now == use.endsAt && s.end != nil:
			s.end(h, c)
		case h.now < use.endsAt && s.pulse != nil && (h.now-use.usedAt)%s.interval == 0:
			if s.refuses != nil && s.refuses(h, c, use.param) {
				use.endsAt = h.now
			} else {
				s.pulse(h, c, use.param)
			}
		}
	}
}
