// Package thuai6 is the Go kit for THUAI6. A team is one program, started once for each of its five seats.
package thuai6

import (
	"fmt"
	"io"

	"github.com/warren-judge/warren/proto/jsonwire"
	wire "github.com/warren-judge/warren/proto/thuai6wire"
	"github.com/warren-judge/warren/sdk/go/bot"
)

// Player plays one seat.
type Player interface {
	// Choose names the class to play, or "" for the default. start.ID tells which seat this is.
	Choose(start *wire.Start) wire.Class
	// Play returns the commands of a turn.
	Play(world *World) []wire.Command
}

// Run plays until the input ends; a program passes os.Stdin and os.Stdout. It panics on an angle that is not finite.
func Run(in io.Reader, out io.Writer, player Player) error {
	world := &World{View: wire.View{Info: &wire.Info{}}, sites: map[[2]int]wire.Site{}}
	return bot.Play(in, out, func(start wire.Start) []byte {
		world.Start = start
		class := player.Choose(&world.Start)
		if class == "" {
			return encode(nil)
		}
		return encode([]wire.Command{{Type: wire.ChooseClass, Data: wire.Args{Class: class}}})
	}, func(views []wire.View) []byte {
		world.take(views)
		return encode(player.Play(world))
	})
}

func encode(commands []wire.Command) []byte {
	if len(commands) == 0 {
		return []byte("[]")
	}
	reply, err := jsonwire.Marshal(commands)
	if err != nil {
		panic(fmt.Errorf("cannot send %+v: %w", commands, err))
	}
	return reply
}
