package saiblo

import (
	"math"

	"github.com/warren-judge/warren/saiblo/replay"
)

// Rehearse plays a scenario, and shows each input of its Seat before the script answers it. The input is valid during
// the call. The recorder may be nil.
func Rehearse(game *Game, scenario Scenario, recorder *replay.Writer, show func(input []byte, world World)) error {
	referee, err := NewReferee(game, Match{Setup: scenario.Setup}, recorder)
	if err != nil {
		return err
	}
	for more := true; more; more = referee.Advance() {
		for _, seat := range referee.Asked() {
			if seat == scenario.Seat {
				show(referee.Input(seat), referee.World())
			}
			reply, cost := scenario.Script(referee.World(), seat, referee.Frame())
			referee.Answer(seat, math.Floor(float64(cost*1000)/float64(game.FrameRate)), []byte(reply))
		}
	}
	_, err = referee.Finish(nil)
	return err
}
