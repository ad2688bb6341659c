// Package rabbit is the Go kit for Crazy Geek Rabbit. The folder example holds a whole bot.
package rabbit

import (
	"io"

	"github.com/warren-judge/warren/proto/rabbitwire"
	"github.com/warren-judge/warren/sdk/go/bot"
)

type (
	// Point is a position or a vector, in pixels, with y pointing down.
	Point = rabbitwire.Point
	// Piece is a convex polygon.
	Piece = rabbitwire.Piece
	// Shape is a rock or a stretch of border.
	Shape = rabbitwire.Shape
	// Map is the field.
	Map = rabbitwire.Map
	// Rabbit is what every bot may know of a rabbit.
	Rabbit = rabbitwire.Rabbit
	// Frame is one moment of the match.
	Frame = rabbitwire.Frame
	// Command is an entry of a reply.
	Command = rabbitwire.Command
)

// State is what a bot knows when it is asked.
type State struct {
	MyID int
	Map  Map
	// Now is the latest frame. For startGame it is frame 0.
	Now Frame
	// Unseen has every frame since the last reply, oldest first. Now is the last.
	Unseen []Frame
}

// Me returns the bot's own rabbit.
func (s *State) Me() Rabbit { return s.Now.Rabbits[s.MyID] }

// Rivals returns the other rabbits that are still in play.
func (s *State) Rivals() []Rabbit {
	rivals := make([]Rabbit, 0, len(s.Now.Rabbits))
	for _, r := range s.Now.Rabbits {
		if r.Active && r.Index != s.MyID {
			rivals = append(rivals, r)
		}
	}
	return rivals
}

// Bot decides what to do. With no commands, the rabbit carries on.
type Bot func(*State) []Command

// Play runs the bot until its input ends.
func (decide Bot) Play(in io.Reader, out io.Writer) error {
	var state State
	var reply []byte
	refresh := func(frames []Frame) []byte {
		state.Unseen, state.Now = frames, frames[len(frames)-1]
		reply = rabbitwire.AppendReply(reply[:0], decide(&state))
		return reply
	}
	start := func(start rabbitwire.Start) []byte {
		state.MyID, state.Map = start.MyID, start.Map
		return refresh([]Frame{{Rabbits: start.Rabbits}})
	}
	return bot.Play(in, out, start, refresh)
}
