package thuai6

import wire "github.com/warren-judge/warren/proto/thuai6wire"

// World is all that a seat knows. Its View is the newest frame with nothing left out, and its Messages are those
// that arrived since the last turn.
type World struct {
	Start wire.Start
	wire.View
	sites map[[2]int]wire.Site
}

// Time is the game time in ms.
func (w *World) Time() int { return w.Frame * wire.FrameMillis }

// Character returns the character with an id, or nil if it is out of sight.
func (w *World) Character(id int) *wire.Character {
	for i := range w.Characters {
		if w.Characters[i].ID == id {
			return &w.Characters[i]
		}
	}
	return nil
}

// Self returns the seat's own character.
func (w *World) Self() *wire.Character { return w.Character(w.Start.ID) }

// Site returns the state last seen of a classroom, gate, chest, door or hidden gate.
func (w *World) Site(cellX, cellY int) (site wire.Site, seen bool) {
	site, seen = w.sites[[2]int{cellX, cellY}]
	return site, seen
}

// SkillReady reports whether the cooldown of one of the seat's skills is over.
func (w *World) SkillReady(skill int) bool {
	ready := w.Self().SkillReady
	return skill >= len(ready) || ready[skill] <= w.Time()
}

func (w *World) take(views []wire.View) {
	w.Messages, w.Results = nil, nil
	for _, view := range views {
		w.Frame, w.Characters, w.Sites = view.Frame, view.Characters, view.Sites
		if view.Info != nil {
			w.Info = view.Info
		}
		replace(&w.IDs, view.IDs)
		replace(&w.Props, view.Props)
		replace(&w.Bullets, view.Bullets)
		replace(&w.Results, view.Results)
		w.Messages = append(w.Messages, view.Messages...)
		for _, site := range view.Sites {
			w.sites[[2]int{site.CellX, site.CellY}] = site
		}
	}
}

func replace[T any](known *[]T, sent []T) {
	if sent != nil {
		*known = sent
	}
}
