// Package samples holds the built-in bots. They are written on the Go kit, and see only what any bot sees.
package samples

import (
	"io"

	"github.com/warren-judge/warren/judger/internal/samples/rabbits"
	"github.com/warren-judge/warren/judger/internal/samples/thuai6"
)

// Sample is a built-in bot. The same inputs give the same replies.
type Sample struct {
	Name string
	// Run plays one seat until its input ends.
	Run func(in io.Reader, out io.Writer) error
}

// For lists a game's samples, weakest first.
func For(game string) []Sample {
	switch game {
	case "rabbit":
		return []Sample{
			{"wanderer", rabbits.Wanderer}, {"brawler", rabbits.Brawler}, {"hunter", rabbits.Hunter}, {"champion", rabbits.Champion},
		}
	case "thuai6":
		return []Sample{{"freshman", thuai6.Freshman}, {"senior", thuai6.Senior}}
	}
	return nil
}

// Find returns the game's sample of that name, if it has one.
func Find(game, name string) (Sample, bool) {
	for _, sample := range For(game) {
		if sample.Name == name {
			return sample, true
		}
	}
	return Sample{}, false
}
