package thuai6

import (
	"slices"

	"github.com/warren-judge/warren/proto/jsonwire"
	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

var buffs = [...]wire.Buff{wire.SpeedBuff, wire.AddLife, wire.Shield, wire.Spear, wire.AddAp, wire.Clairaudience, wire.Invisible}

// portrait is a character as the current frame shows it. It is encoded once for all seats, and only after a change.
type portrait struct {
	pose   pose
	status status
	sounds sounds
	// json is a wire.Character. The sounds come last, from soundsAt on.
	json     []byte
	soundsAt int
	// moved and changed compare pose and status with the frame before.
	moved, changed bool
}

type pose struct {
	point
	facing float64
}

type status struct {
	class                            *class
	state                            wire.State
	speed, score, hp, addiction      int
	encourageProgress, rouseProgress int
	steering                         int
	weapon                           *weapon
	slots                            [3]wire.Prop
	buffs                            [len(buffs)]bool
	skillReady                       [maxSkills]int
}

func (c *character) status() status {
	s := status{
		class: c.class, state: c.state, speed: c.speed(), score: c.score, hp: c.hp, addiction: c.addiction,
		encourageProgress: c.encourageProgress, rouseProgress: c.task.rouseProgress, weapon: c.weapon, slots: c.slots,
	}
	if c.task.steering != nil {
		s.steering = c.task.steering.id
	}
	for _, e := range c.effects {
		s.buffs[slices.Index(buffs[:], e.buff)] = true
	}
	if c.task.invisible {
		s.buffs[slices.Index(buffs[:], wire.Invisible)] = true
	}
	for i := range c.casts {
		s.skillReady[i] = c.casts[i].readyAt
	}
	return s
}

func (h *half) portray() {
	for _, c := range h.characters {
		p := &c.portrait
		pose, status, sounds := pose{c.point, c.facing}, c.status(), h.listen(c)
		p.moved, p.changed = pose != p.pose, status != p.status
		if p.moved || p.changed || sounds != p.sounds {
			p.pose, p.status, p.sounds = pose, status, sounds
			p.encode(c.id)
		}
	}
}

func (p *portrait) encode(id int) {
	s := &p.status
	dst := appendInt(p.json[:0], `{"id":`, id)
	dst = appendName(append(dst, `,"class":`...), s.class.Name)
	dst = appendName(append(dst, `,"state":`...), s.state)
	dst = appendInt(dst, `,"x":`, p.pose.x)
	dst = appendInt(dst, `,"y":`, p.pose.y)
	dst = appendFloatIfSet(dst, `,"facing":`, p.pose.facing)
	dst = appendInt(dst, `,"speed":`, s.speed)
	dst = appendIntIfSet(dst, `,"score":`, s.score)
	dst = appendIntIfSet(dst, `,"hp":`, s.hp)
	dst = appendIntIfSet(dst, `,"addiction":`, s.addiction)
	dst = appendIntIfSet(dst, `,"encourageProgress":`, s.encourageProgress)
	dst = appendIntIfSet(dst, `,"rouseProgress":`, s.rouseProgress)
	dst = appendIntIfSet(dst, `,"steering":`, s.steering)
	if s.weapon != nil {
		dst = appendName(append(dst, `,"weapon":`...), s.weapon.name)
	}
	if s.slots != [3]wire.Prop{} {
		dst = appendList(dst, `,"props":`, s.slots[:], appendName)
	}
	active := list{key: `,"buffs":`}
	for i, on := range s.buffs {
		if on {
			dst = appendName(active.next(dst), buffs[i])
		}
	}
	dst = active.end(dst)
	if s.skillReady != [maxSkills]int{} {
		dst = jsonwire.AppendInts(append(dst, `,"skillReady":`...), s.skillReady[:len(s.class.skills)])
	}
	p.soundsAt = len(dst)
	dst = appendFloatIfSet(dst, `,"dangerAlert":`, p.sounds.dangerAlert)
	dst = appendFloatIfSet(dst, `,"trickDesire":`, p.sounds.trickDesire)
	p.json = append(appendFloatIfSet(dst, `,"classVolume":`, p.sounds.classVolume), '}')
}
