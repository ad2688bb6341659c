// Package tug is a tug of war: the smallest game that Warren can host. docs/new-game.md walks through it.
package tug

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/warren-judge/warren/proto/jsonwire"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

// Game is all that the logic and the judger need to know.
var Game = &saiblo.Game{Name: "tug", FrameRate: 20, Frames: 600, Seats: []int{2}, TeamSeats: 1, Start: start}

const fullBreath = 40

type rules struct {
	// Goal is how far a seat must pull the knot for a point.
	Goal int `json:"goal"`
}

type world struct {
	rules               rules
	frame, frames, knot int
	breath, scores      [2]int
	held, pulling, out  [2]bool
	events              []replay.Event
}

func start(setup saiblo.Setup) (saiblo.World, error) {
	w := &world{rules: rules{Goal: 30}, frames: setup.Frames, breath: [2]int{fullBreath, fullBreath}}
	if err := jsonwire.DecodeSettings("rules", setup.Rules, &w.rules); err != nil {
		return nil, err
	}
	if w.rules.Goal < 1 {
		return nil, errors.New("rules.goal: want 1 or more")
	}
	return w, nil
}

func (w *world) Settings() (rules, terrain jsonwire.Raw) {
	return fmt.Appendf(nil, `{"goal":%d}`, w.rules.Goal), jsonwire.Raw("{}")
}

func (w *world) Playing(seat int) bool { return !w.out[seat] && w.frame < w.frames }

func (w *world) AppendStart(dst []byte, seat int) []byte {
	return fmt.Appendf(dst, `{"myId":%d}`, seat)
}

// AppendView keeps the other seat's breath a secret.
func (w *world) AppendView(dst []byte, seat int) []byte {
	return fmt.Appendf(dst, `{"frame":%d,"knot":%d,"breath":%d}`, w.frame, w.knot, w.breath[seat])
}

func (w *world) Decode(seat int, reply []byte) (warning string, err error) {
	var commands []struct{ CommandType string }
	if json.Unmarshal(reply, &commands) != nil {
		return "", errors.New(`want a list such as [{"commandType":"pull"}]`)
	}
	w.held[seat] = w.pulling[seat]
	for _, command := range commands {
		if command.CommandType != "pull" && command.CommandType != "rest" {
			return "", fmt.Errorf("want pull or rest, got %.20q", command.CommandType)
		}
		w.held[seat] = command.CommandType == "pull"
	}
	return "", nil
}

func (w *world) Apply(seat int) { w.pulling[seat] = w.held[seat] }

func (w *world) Fault(seat int) { w.out[seat], w.pulling[seat] = true, false }

func (w *world) Step() {
	w.frame++
	w.events = w.events[:0]
	sides := [2]int{-1, 1}
	for seat, side := range sides {
		if !w.pulling[seat] {
			w.breath[seat] = min(w.breath[seat]+1, fullBreath)
		} else if w.breath[seat] > 0 {
			w.breath[seat]--
			w.knot += side
		}
	}
	for seat, side := range sides {
		if w.knot*side >= w.rules.Goal {
			w.knot = 0
			w.scores[seat]++
			w.events = append(w.events, replay.Event{Type: "point", Seat: seat, Other: 1 - seat, Points: 1})
		}
	}
}

func (w *world) Record(dst []byte) ([]byte, []replay.Event) {
	return fmt.Appendf(dst, `"knot":%d,"breath":[%d,%d]`, w.knot, w.breath[0], w.breath[1]), w.events
}

func (w *world) Standing() saiblo.Standing {
	return saiblo.Standing{Scores: w.scores[:], Over: w.frame == w.frames}
}
