// Package games lists the games that Warren hosts.
package games

import (
	"fmt"
	"strings"

	"github.com/warren-judge/warren/logic/rabbit"
	"github.com/warren-judge/warren/logic/thuai6"
	"github.com/warren-judge/warren/saiblo"
)

// All has the default game first.
var All = []*saiblo.Game{rabbit.Game, thuai6.Game}

// Find looks a game up by name. The empty name is the default game.
func Find(name string) (*saiblo.Game, error) {
	for _, game := range All {
		if game.Name == name || name == "" {
			return game, nil
		}
	}
	return nil, fmt.Errorf("game: want %s, got %q", Names(), name)
}

// Names lists the games for a message.
func Names() string {
	var names []string
	for _, game := range All {
		names = append(names, game.Name)
	}
	return strings.Join(names, " or ")
}
