package thuai6

import (
	"slices"

	"github.com/warren-judge/warren/logic/exact"
	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

const propMillis = 10_000

// boon is what using a prop does: it grants a buff, heals, or ends a stun. It pays only if it has an effect.
type boon struct {
	buff   wire.Buff
	factor float64
	heals  int
	wakes  bool
	points int
}

var consumables = [...]struct {
	prop             wire.Prop
	student, tricker boon
}{
	{wire.AddSpeed, boon{buff: wire.SpeedBuff, factor: 2, points: 10}, boon{buff: wire.SpeedBuff, factor: 2, points: 10}},
	{wire.AddLifeOrClairaudience, boon{buff: wire.AddLife}, boon{buff: wire.Clairaudience, points: 10}},
	{wire.AddHpOrAp, boon{heals: 750_000, points: 10}, boon{buff: wire.AddAp}},
	{wire.ShieldOrSpear, boon{buff: wire.Shield}, boon{buff: wire.Spear}},
	{wire.RecoveryFromDizziness, boon{wakes: true, points: 30}, boon{wakes: true, points: 30}},
}

func drawConsumable(luck *exact.Random) wire.Prop {
	return consumables[luck.IntN(len(consumables))].prop
}

// boonOf is zero for a key.
func boonOf(prop wire.Prop, id int) boon {
	for _, row := range consumables {
		if row.prop == prop && id == wire.TrickerID {
			return row.tricker
		} else if row.prop == prop {
			return row.student
		}
	}
	return boon{}
}

func (h *half) pickProp(c *character, wanted wire.Prop) bool {
	slot := slices.Index(c.slots[:], "")
	if !c.state.Free() || slot < 0 {
		return false
	}
	for _, t := range h.props {
		prop := wire.Prop(t.kind)
		if !t.gone && t.cell() == c.cell() && prop != wire.CraftingBench && (wanted == "" || wanted == prop) {
			c.slots[slot], t.gone = prop, true
			return true
		}
	}
	return false
}

// takeOut empties the first slot with the wanted prop, and returns what it held. A key stays in the lock.
func (c *character) takeOut(wanted wire.Prop) wire.Prop {
	for slot, prop := range c.slots {
		inLock := c.state == wire.Locking && c.task.keySlot == slot
		if prop != "" && (wanted == "" || wanted == prop) && !inLock {
			c.slots[slot] = ""
			return prop
		}
	}
	return ""
}

func (h *half) throwProp(c *character, wanted wire.Prop) bool {
	if !c.state.Free() {
		return false
	}
	if prop := c.takeOut(wanted); prop != "" {
		h.drop(prop, c.point)
	}
	return true
}

func (h *half) useProp(c *character, wanted wire.Prop) bool {
	if c.class.machine || c.state.Out() {
		return false
	}
	prop := c.takeOut(wanted)
	if prop == "" {
		return true
	}
	b := boonOf(prop, c.id)
	switch {
	case b.buff != "":
		c.effects = append(c.effects, effect{b.buff, h.now + propMillis, b.factor})
	case b.heals > 0 && c.missingHP() > 0:
		c.heal(b.heals)
	case b.wakes && c.state == wire.Stunned:
		h.interrupt(c)
	default:
		b.points = 0
	}
	h.report(wire.EventProp, c, nil, b.points, string(prop))
	return true
}
