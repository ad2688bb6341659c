package thuai6

import (
	"slices"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

// firstThingGUID lies above the guid of every character.
const firstThingGUID = 100

// thing is a prop on the ground, a bench or a bullet.
type thing struct {
	point
	kind   string
	facing float64
	blast  int
	// serial is the guid in the replay. Each player has its own in guids, given out at first sight.
	serial  int
	guids   [wire.Players]int
	sights  [wire.Players]sight
	movedIn int
	// gone takes it out of play at once, and off its list at the end of the frame.
	gone bool
}

func (h *half) newThing(kind string, at point) thing {
	h.lastSerial++
	return thing{point: at, kind: kind, serial: h.lastSerial, movedIn: h.frame}
}

func (h *half) drop(prop wire.Prop, at point) *thing {
	t := h.newThing(string(prop), at)
	h.props = append(h.props, &t)
	return &t
}

func (t *thing) onWire(guid int) wire.Thing {
	return wire.Thing{GUID: guid, Type: t.kind, X: t.x, Y: t.y, Facing: t.facing, BombRange: t.blast}
}

func (h *half) sweep() {
	swept := func(t *thing) bool {
		if t.gone {
			h.gone = append(h.gone, t.serial)
		}
		return t.gone
	}
	h.props = slices.DeleteFunc(h.props, swept)
	h.bullets = slices.DeleteFunc(h.bullets, func(b *bullet) bool { return swept(&b.thing) })
}
