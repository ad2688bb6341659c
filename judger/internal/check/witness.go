package check

import (
	"errors"
	"time"

	"github.com/warren-judge/warren/judger/internal/match"
	"github.com/warren-judge/warren/proto"
	"github.com/warren-judge/warren/saiblo"
)

// A witness is what was seen of one process of the bot.
type witness struct {
	trial *trial
	// seat is its seat in the trial's replay.
	seat   int
	player match.Player
	// last is the latest input, with its reply if one came. A separate logic does not show these.
	last exchange
	// illegal and clamped are the first replies that the game refused or changed.
	illegal, clamped *exchange
	// nap is how long the bot has been blocked over its current input. The others leave out the first input, whose
	// nap is startNap, and an input that got no reply.
	nap, startNap, longestNap, asleep time.Duration
}

// An exchange is an input, the reply to it and what the game said of that.
type exchange struct {
	// number counts from 1.
	number       int
	input, reply []byte
	remark       string
}

func (w *witness) asked(input []byte) {
	w.last = exchange{number: w.last.number + 1, input: append(w.last.input[:0], input...), reply: w.last.reply[:0]}
}

func (w *witness) replied(reply []byte) {
	w.last.reply = append(w.last.reply, reply...)
	if w.last.number == 1 {
		w.startNap = w.nap
	} else {
		w.asleep, w.longestNap = w.asleep+w.nap, max(w.longestNap, w.nap)
	}
	w.nap = 0
}

// decoded takes the game's ruling on the latest reply.
func (w *witness) decoded(warning string, err error) {
	keep := func(remark string) *exchange {
		return &exchange{w.last.number, []byte(string(w.last.input)), []byte(string(w.last.reply)), remark}
	}
	switch {
	case err != nil && w.illegal == nil:
		w.illegal = keep(err.Error())
	case warning != "" && w.clamped == nil:
		w.clamped = keep(warning)
	}
}

// starting reports whether the bot's fault came before its first reply.
func (w *witness) starting() bool { return w.last.number == 1 || w.player.Replies.Count == 0 }

// sleepBudget is how long a trial waits for a bot that sleeps, before it is stopped.
const sleepBudget = 2 * time.Second

var errDrowsy = errors.New("the bot sleeps")

// spy stands between a logic and the judger, and tells the witnesses of the first seats what passes.
type spy struct {
	saiblo.Judger
	witnesses []*witness
}

func (s spy) Send(message proto.LogicMessage) error {
	if round, ok := message.(*proto.Round); ok {
		for i, seat := range round.Players {
			if seat >= len(s.witnesses) {
				continue
			}
			if s.witnesses[seat].asleep > sleepBudget {
				return errDrowsy
			}
			s.witnesses[seat].asked(round.Content[i])
		}
	}
	return s.Judger.Send(message)
}

func (s spy) Receive() (proto.JudgerMessage, error) {
	message, err := s.Judger.Receive()
	if reply, ok := message.(*proto.Reply); ok && reply.Seat < len(s.witnesses) {
		s.witnesses[reply.Seat].replied(reply.Content)
	}
	return message, err
}

// spiedGame tells the witnesses of the first seats how the game rules on their replies.
func spiedGame(game *saiblo.Game, witnesses []*witness) *saiblo.Game {
	spied := *game
	spied.Start = func(setup saiblo.Setup) (saiblo.World, error) {
		world, err := game.Start(setup)
		return &spiedWorld{world, witnesses}, err
	}
	return &spied
}

type spiedWorld struct {
	saiblo.World
	witnesses []*witness
}

func (w *spiedWorld) Decode(seat int, reply []byte) (string, error) {
	warning, err := w.World.Decode(seat, reply)
	if seat < len(w.witnesses) {
		w.witnesses[seat].decoded(warning, err)
	}
	return warning, err
}
