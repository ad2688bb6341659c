package verify

import "github.com/warren-judge/warren/saiblo"

// WithViewsFor returns the game with the views of one seat at most. They cost more than the rules do.
func WithViewsFor(game *saiblo.Game, seat int) *saiblo.Game {
	lean := *game
	lean.Start = func(setup saiblo.Setup) (saiblo.World, error) {
		world, err := game.Start(setup)
		return &OneView{World: world, seat: seat}, err
	}
	return &lean
}

// OneView is a World of WithViewsFor.
type OneView struct {
	saiblo.World
	seat int
}

// AppendView appends nothing for another seat.
func (w *OneView) AppendView(dst []byte, seat int) []byte {
	if seat != w.seat {
		return dst
	}
	return w.World.AppendView(dst, seat)
}
