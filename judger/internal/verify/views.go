package verify

import "github.com/warren-judge/warren/saiblo"

// withViewsFor returns the game without the views that nobody will read, which cost more than the rules do.
func withViewsFor(game *saiblo.Game, observer *Observer) *saiblo.Game {
	lean := *game
	lean.Start = func(setup saiblo.Setup) (saiblo.World, error) {
		world, err := game.Start(setup)
		return &observedWorld{World: world, observer: observer}, err
	}
	return &lean
}

type observedWorld struct {
	saiblo.World
	observer *Observer
}

func (w *observedWorld) AppendView(dst []byte, seat int) []byte {
	if w.observer == nil || w.observer.Seat != seat {
		return dst
	}
	return w.World.AppendView(dst, seat)
}
