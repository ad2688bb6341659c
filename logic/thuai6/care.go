package thuai6

import wire "github.com/warren-judge/warren/proto/thuai6wire"

const rouseMillis = 1000

// mateToHelp returns the student next to c that a command names, or nil if c cannot start to help. An id that is no
// student's names the first one there.
func (h *half) mateToHelp(c *character, action wire.State, id int) *character {
	if c == h.tricker || c.class.machine || !c.canStart(action) {
		return nil
	}
	anyone := id < 0 || id >= wire.Students
	for _, mate := range h.players[:wire.Students] {
		if mate != c && (anyone || mate.id == id) && !mate.state.Out() && c.nextTo(mate.point) {
			return mate
		}
	}
	return nil
}

func (h *half) pair(helper *character, helping wire.State, mate *character, helped wire.State) {
	h.enter(helper, helping)
	h.enter(mate, helped)
	helper.task.mate, mate.task.mate = mate, helper
}

func (h *half) startEncourage(c *character, id int) bool {
	mate := h.mateToHelp(c, wire.Encouraging, id)
	if mate == nil || !mate.canStart(wire.Encouraged) || mate.missingHP() == 0 {
		return false
	}
	h.pair(c, wire.Encouraging, mate, wire.Encouraged)
	return true
}

func (h *half) encourage(c *character) {
	mate := c.task.mate
	mate.encourageProgress += stepMillis * c.class.EncourageSpeed
	if amount := min(mate.missingHP(), basicHP); mate.encourageProgress >= amount {
		h.interrupt(c)
		h.finishEncouraging(c, mate, amount)
	}
}

func (h *half) finishEncouraging(c, mate *character, amount int) {
	mate.heal(amount)
	mate.encourageProgress = 0
	h.report(wire.EventEncourage, c, mate, healPoints(amount), "")
}

func (h *half) startRouse(c *character, id int) bool {
	mate := h.mateToHelp(c, wire.Rousing, id)
	if mate == nil || mate.state != wire.Addicted {
		return false
	}
	h.pair(c, wire.Rousing, mate, wire.Roused)
	return true
}

func (h *half) rouse(c *character) {
	mate := c.task.mate
	if mate.task.rouseProgress += stepMillis; mate.task.rouseProgress >= rouseMillis {
		h.finishRousing(c, mate)
	}
}

func (h *half) finishRousing(c, mate *character) {
	h.interrupt(mate)
	mate.hp = mate.class.MaxHP / 2
	h.report(wire.EventRouse, c, mate, rousePoints, "")
}

// knockDown deals with a student whose HP has run out. Its addiction jumps to the next third of its maximum.
func (h *half) knockDown(c *character) {
	if c.class.machine {
		h.eliminate(c)
		return
	}
	h.enter(c, wire.Addicted)
	h.report(wire.EventKnockDown, h.tricker, c, knockDownPoints, "")
	if c.addiction > 0 {
		third := c.class.MaxAddiction / 3
		h.addict(c, third-c.addiction%third)
	}
}

func (h *half) addict(c *character, amount int) {
	if c.addiction = min(c.addiction+amount, c.class.MaxAddiction); c.addiction == c.class.MaxAddiction {
		h.eliminate(c)
	}
}

func (h *half) eliminate(c *character) {
	h.interrupt(c) // first, so that a climber's props land beyond the window
	for _, prop := range c.slots {
		if prop != "" {
			h.drop(prop, c.point)
		}
	}
	h.leave(c, wire.Quit)
	if !c.summoned() {
		h.info.Quit++
		h.report(wire.EventEliminate, h.tricker, c, eliminatePoints, "")
		return
	}
	h.report(wire.EventDestroy, h.tricker, c, destroyPoints, "")
	if owner := h.players[c.player()]; owner.task.steering == c {
		h.interrupt(owner)
	}
}
