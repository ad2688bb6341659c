// Command example is a rabbit that goes for the gold carrot, or else for the rival with the least energy.
//
//	go build -o example ./sdk/go/rabbit/example && judger run ./example
package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/warren-judge/warren/sdk/go/launch"
	"github.com/warren-judge/warren/sdk/go/rabbit"
)

func main() {
	fmt.Println("prints go to stderr")
	launch.Main(rabbit.Bot(decide).Play)
}

func decide(state *rabbit.State) []rabbit.Command {
	me, rivals := state.Me(), state.Rivals()
	if len(rivals) == 0 {
		return []rabbit.Command{rabbit.Stop()}
	}
	prey := slices.MinFunc(rivals, func(a, b rabbit.Rabbit) int { return cmp.Compare(a.Energy, b.Energy) })
	target := prey.Position
	if gold, present := state.Now.GoldCarrot.Position(); present {
		target = gold
	}
	return []rabbit.Command{
		rabbit.GoForward(),
		rabbit.Steer(roundRocks(state, me, rabbit.AngleTo(me, target))),
		rabbit.SetAttackValue(min(prey.Energy+1, 80)),
	}
}

// roundRocks bends a turn until the way ahead is clear.
func roundRocks(state *rabbit.State, me rabbit.Rabbit, turn float64) float64 {
	for _, bend := range []float64{0, 0.5, -0.5, 1, -1, 1.5, -1.5} {
		if rabbit.Clearance(rabbit.Ahead(me.Position, me.Angle+turn+bend, 100), state.Map.Blocks) > 70 {
			return math.Remainder(turn+bend, 2*math.Pi)
		}
	}
	return turn
}
