package thuai6

import (
	"slices"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

const maxRobots = 3

var summonGolem = skill{
	name: "SummonGolem", cooldown: 40_000, duration: 6000,
	refuses: func(h *half, c *character, _ int) bool {
		_, ok := h.freeRobotID(c)
		return !ok
	},
	begin: func(h *half, c *character, _ cast) {
		h.interrupt(c)
		spot := c.ahead(headingOf(c.facing), wire.Radius+benchHalfSide)
		if h.inTheWay(c, workbench, spot).found() || h.littered(spot) {
			return
		}
		c.state, c.task.bench = wire.UsingSpecialSkill, h.drop(wire.CraftingBench, spot)
	},
	end: func(h *half, c *character) {
		if bench := c.task.bench; bench != nil {
			h.interrupt(c)
			id, _ := h.freeRobotID(c)
			h.addRobot(newCharacter(id, &robotClass, bench.point))
			h.report(wire.EventSummon, c, nil, 0, "")
		}
	},
}

var useRobot = skill{
	name: "UseRobot", cooldown: 2000,
	refuses: func(h *half, c *character, id int) bool {
		chosen := h.character(id)
		return chosen == nil || chosen.player() != c.id || chosen.state.Out()
	},
	begin: func(h *half, c *character, use cast) {
		if use.param != c.id {
			h.enter(c, wire.UsingSpecialSkill)
			c.task.steering = h.character(use.param)
		} else if c.task.steering != nil {
			h.interrupt(c)
		}
	},
}

// freeRobotID returns the lowest of an owner's robot ids that is unused or a wreck's.
func (h *half) freeRobotID(owner *character) (id int, ok bool) {
	for n := 1; n <= maxRobots; n++ {
		id = owner.id + n*wire.Players
		if robot := h.character(id); robot == nil || robot.state.Out() {
			return id, true
		}
	}
	return 0, false
}

// littered reports whether a prop, as wide as a character, lies on a spot.
func (h *half) littered(spot point) bool {
	return slices.ContainsFunc(h.props, func(t *thing) bool { return !t.gone && spot.closerThan(t.point, 2*wire.Radius) })
}

func (h *half) addRobot(robot *character) {
	at, wreck := slices.BinarySearchFunc(h.students(), robot.id, func(c *character, id int) int { return c.id - id })
	if wreck {
		h.characters[at] = robot
	} else {
		h.characters = slices.Insert(h.characters, at, robot)
	}
}
