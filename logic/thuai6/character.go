package thuai6

import (
	"math"
	"slices"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

const maxSpeed = 12000

type character struct {
	point
	id     int
	class  *class
	facing float64
	motion motion
	state  wire.State
	task   task
	score  int

	hp, addiction, encourageProgress int
	meditation, pinMillis            int
	charging                         bool

	weapon   *weapon
	loadedAt int

	slots   [3]wire.Prop
	effects []effect
	casts   [maxSkills]cast

	portrait portrait
	sights   [wire.Players]sight
}

// effect is one charge of a buff.
type effect struct {
	buff  wire.Buff
	until int
	// factor is for wire.SpeedBuff.
	factor float64
}

func newCharacter(id int, class *class, at point) *character {
	return &character{point: at, id: id, class: class, state: wire.Idle, hp: class.MaxHP, weapon: class.weapon}
}

// player is the id of the character's owner, which is its own unless it was summoned.
func (c *character) player() int { return c.id % wire.Players }

func (c *character) summoned() bool { return c.id >= wire.Players }

func (c *character) standing() bool { return !c.state.Down() && !c.state.Out() }

func (c *character) missingHP() int { return c.class.MaxHP - c.hp }

func (c *character) heal(hp int) { c.hp += min(hp, c.missingHP()) }

// speed is in units per second.
func (c *character) speed() int {
	if c.task.crossing {
		return c.class.ClimbSpeed
	}
	speed := float64(c.class.Speed)
	for _, e := range c.effects {
		if e.buff == wire.SpeedBuff {
			speed = float64(speed * e.factor)
		}
	}
	return int(max(1, min(math.Round(speed), maxSpeed)))
}

func (h *half) scaleSpeed(c *character, factor float64, millis int) {
	c.effects = append(c.effects, effect{wire.SpeedBuff, h.now + millis, factor})
}

func (c *character) oldest(buff wire.Buff) int {
	return slices.IndexFunc(c.effects, func(e effect) bool { return e.buff == buff })
}

func (c *character) has(buff wire.Buff) bool { return c.oldest(buff) >= 0 }

// spend uses up the oldest charge of a buff, and reports whether there was one.
func (c *character) spend(buff wire.Buff) bool {
	i := c.oldest(buff)
	if i >= 0 {
		c.effects = slices.Delete(c.effects, i, i+1)
	}
	return i >= 0
}

// character returns nil for an unknown id.
func (h *half) character(id int) *character {
	for _, c := range h.characters {
		if c.id == id {
			return c
		}
	}
	return nil
}
