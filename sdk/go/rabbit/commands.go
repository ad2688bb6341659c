package rabbit

import (
	"math"

	"github.com/warren-judge/warren/proto/rabbitwire"
)

// The rates of turn that the rules allow, in radians a frame.
const (
	MinTurn = 0.01
	MaxTurn = 0.1
)

// GoForward drives along the heading.
func GoForward() Command { return Command{Action: rabbitwire.GoForward} }

// GoBack drives in reverse.
func GoBack() Command { return Command{Action: rabbitwire.GoBack} }

// TurnLeft steers left, at a rate from MinTurn to MaxTurn.
func TurnLeft(rate float64) Command { return withData(rabbitwire.TurnLeft, rate) }

// TurnRight steers right, at a rate from MinTurn to MaxTurn.
func TurnRight(rate float64) Command { return withData(rabbitwire.TurnRight, rate) }

// SteerBack stops turning.
func SteerBack() Command { return Command{Action: rabbitwire.SteerBack} }

// Stop stops driving and turning.
func Stop() Command { return Command{Action: rabbitwire.Stop} }

// SetAttackValue sets the energy to stake in each fight, from 0 to 1000.
func SetAttackValue(energy int) Command { return withData(rabbitwire.SetAttackValue, float64(energy)) }

// Noop changes nothing.
func Noop() Command { return Command{Action: rabbitwire.Noop} }

// Steer turns right by a positive angle or left by a negative one, as far as one frame allows.
func Steer(angle float64) Command {
	rate := min(math.Abs(angle), MaxTurn)
	switch {
	case rate < MinTurn:
		return SteerBack()
	case angle < 0:
		return TurnLeft(rate)
	default:
		return TurnRight(rate)
	}
}

func withData(action rabbitwire.Action, data float64) Command {
	return Command{Action: action, Data: data, HasData: true}
}
