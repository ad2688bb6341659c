package rabbit

import (
	"fmt"

	"github.com/warren-judge/warren/proto/rabbitwire"
)

// controls is what the latest commands have set.
type controls struct {
	moveState, dirState int
	turnRate            float64
	attack              int
}

// orders is the outcome of a reply that has not taken effect yet.
type orders struct {
	controls
	setsAttack bool
}

// warnings are worded once, because a bot may earn one in every frame.
type warnings struct{ turn, attack string }

func newWarnings(r *rules) warnings {
	return warnings{
		turn:   fmt.Sprintf("data of turnLeft or turnRight is outside [%g, %g] and was clamped", r.MinTurn, r.MaxTurn),
		attack: fmt.Sprintf("data of setAttackValue is outside [0, %d] and was clamped", r.Energy),
	}
}

func (w *world) Decode(seat int, reply []byte) (warning string, err error) {
	r := &w.rabbits[seat]
	r.held = orders{controls: r.controls}
	if w.commands, err = rabbitwire.DecodeReply(w.commands[:0], w.reader, reply); err != nil {
		return "", err
	}
	for _, command := range w.commands {
		if clamped := w.order(&r.held, command); warning == "" {
			warning = clamped
		}
	}
	return warning, nil
}

func (w *world) order(o *orders, command rabbitwire.Command) (warning string) {
	switch command.Action {
	case rabbitwire.Noop:
	case rabbitwire.GoForward:
		o.moveState = 1
	case rabbitwire.GoBack:
		o.moveState = -1
	case rabbitwire.TurnLeft:
		return w.turn(o, -1, command)
	case rabbitwire.TurnRight:
		return w.turn(o, 1, command)
	case rabbitwire.SteerBack:
		o.dirState, o.turnRate = 0, 0
	case rabbitwire.Stop:
		o.moveState, o.dirState, o.turnRate = 0, 0, 0
	case rabbitwire.SetAttackValue:
		value := min(max(command.Data, 0), float64(w.rules.Energy))
		o.attack, o.setsAttack = int(value), true
		if value != command.Data {
			return w.warnings.attack
		}
	}
	return ""
}

func (w *world) turn(o *orders, direction int, command rabbitwire.Command) (warning string) {
	rate := w.rules.DefaultTurn
	if command.HasData {
		rate = command.Data
	}
	o.dirState, o.turnRate = direction, min(max(rate, w.rules.MinTurn), w.rules.MaxTurn)
	if o.turnRate != rate {
		return w.warnings.turn
	}
	return ""
}

func (w *world) Apply(seat int) {
	r := &w.rabbits[seat]
	if !r.active {
		return
	}
	r.controls = r.held.controls
	if r.held.setsAttack {
		r.attack = min(r.attack, r.energy)
	}
}
