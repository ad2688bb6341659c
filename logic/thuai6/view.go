package thuai6

import (
	"slices"
	"strconv"
	"strings"

	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

// observer holds what a player has been told, and what it is to be told in this frame.
type observer struct {
	info wire.Info
	// ids counts the characters, which only grow in number.
	ids            int
	memory         []siteMemory
	props, bullets []wire.Thing
	// inSight is scratch space.
	inSight []wire.Thing
	guids   int

	inbox   []wire.Message
	results []bool
}

type siteMemory struct {
	lastSeen wire.Site
	sight    sight
}

// sight is the last answer of the sight test between a viewer and one target.
type sight struct {
	from, to point
	clear    bool
}

func (h *half) sees(viewer *character, to point, last *sight) bool {
	if last.from != viewer.point || last.to != to {
		*last = sight{viewer.point, to, h.terrain.Sees(viewer.class.ViewRange, viewer.x, viewer.y, to.x, to.y)}
	}
	return last.clear
}

func (h *half) appendStart(dst []byte, id int) []byte {
	shown := make(wire.Map, len(h.terrain))
	for x, row := range h.terrain {
		shown[x] = strings.Map(func(code rune) rune {
			if _, ok := spawnOf(wire.Place(code)); ok {
				return rune(wire.Land)
			}
			return code
		}, row)
	}
	dst = appendInt(dst, `{"id":`, id)
	dst = appendInt(dst, `,"frames":`, h.frames)
	dst = appendMap(append(dst, `,"map":`...), shown)
	return append(appendClasses(dst), '}')
}

// appendView appends a wire.View. This is the fog of war: nothing else reaches a bot after startGame.
func (h *half) appendView(dst []byte, id int) []byte {
	viewer, o := h.players[id], &h.observers[id]
	dst = appendInt(dst, `{"frame":`, h.frame)
	characters := list{key: `,"characters":`}
	for _, c := range h.characters {
		if h.knowsOf(viewer, c) {
			dst = append(characters.next(dst), c.portrait.json...)
		}
	}
	dst = characters.end(dst)
	if o.ids == 0 || o.info != h.info {
		o.info = h.info
		dst = appendInfo(dst, h.info)
	}
	if o.ids != len(h.characters) {
		o.ids = len(h.characters)
		dst = appendList(dst, `,"ids":`, h.characters, func(dst []byte, c *character) []byte { return appendInt(dst, "", c.id) })
	}
	for _, t := range h.props {
		h.notice(viewer, t)
	}
	dst = o.appendInSight(dst, `,"props":`, &o.props)
	for _, b := range h.bullets {
		h.notice(viewer, &b.thing)
	}
	dst = o.appendInSight(dst, `,"bullets":`, &o.bullets)
	dst = h.appendSitesInSight(dst, viewer)
	dst = appendList(dst, `,"messages":`, o.inbox, appendMessage)
	dst = appendList(dst, `,"results":`, o.results, strconv.AppendBool)
	return append(dst, '}')
}

func (h *half) knowsOf(viewer, c *character) bool {
	sameSide := (viewer == h.tricker) == (c == h.tricker)
	return sameSide || viewer.has(wire.Clairaudience) || !c.task.invisible && h.sees(viewer, c.point, &c.sights[viewer.id])
}

// notice adds a thing to the viewer's inSight if it belongs there.
func (h *half) notice(viewer *character, t *thing) {
	if !h.sees(viewer, t.point, &t.sights[viewer.id]) {
		return
	}
	o, guid := &h.observers[viewer.id], &t.guids[viewer.id]
	if *guid == 0 {
		*guid = firstThingGUID + o.guids
		o.guids++
	}
	o.inSight = append(o.inSight, t.onWire(*guid))
}

// appendInSight empties inSight, and sends it unless it equals what was sent last.
func (o *observer) appendInSight(dst []byte, key string, sent *[]wire.Thing) []byte {
	now := o.inSight
	o.inSight = now[:0]
	if slices.Equal(now, *sent) {
		return dst
	}
	*sent = append((*sent)[:0], now...)
	if len(now) == 0 {
		return append(append(dst, key...), "[]"...)
	}
	return appendList(dst, key, now, appendThing)
}

func (h *half) appendSitesInSight(dst []byte, viewer *character) []byte {
	changed, memory := list{key: `,"sites":`}, h.observers[viewer.id].memory
	for i, s := range h.sites {
		if m := &memory[i]; !s.concealed && m.lastSeen != s.Site && h.sees(viewer, s.centre, &m.sight) {
			m.lastSeen = s.Site
			dst = appendSite(changed.next(dst), s.Site)
		}
	}
	return changed.end(dst)
}
