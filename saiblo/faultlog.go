package saiblo

import "github.com/warren-judge/warren/saiblo/replay"

// faultLog is a World that adds an event to each frame in which a fault takes effect.
type faultLog struct {
	World
	result *replay.Result
	events []replay.Event
}

func (w *faultLog) Fault(seat int) {
	w.World.Fault(seat)
	detail := string(w.result.EndStates[seat]) + ": " + w.result.Reasons[seat]
	w.events = append(w.events, replay.Event{Type: "fault", Seat: seat, Other: replay.NoSeat, Detail: detail})
}

func (w *faultLog) Record(dst []byte) ([]byte, []replay.Event) {
	dst, events := w.World.Record(dst)
	if len(w.events) == 0 {
		return dst, events
	}
	return dst, append(w.events, events...)
}
