package check

import (
	"fmt"

	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/schedule"
)

// A trial is one run of the bot, in fresh processes.
type trial struct {
	// topic is the check that the trial is a part of, if any.
	topic topic
	// name is fit for a file, and place for a sentence.
	name, place string
	// scenario is nil for a match.
	scenario *saiblo.Scenario
	// unbuffered runs Python so that a print shows at the input which caused it.
	unbuffered bool

	// witnesses has one entry for each process, once the trial has been played.
	witnesses []*witness
	// unfinished says why the trial was stopped early, though the bot had not failed.
	unfinished *finding
	frames     int
	// replay is where a match wrote its own, and saved whether a copy is in Options.Out.
	replay string
	saved  bool
}

// The first two trials differ only in buffering. The others are played if the bot gets through the first.
const (
	bufferedProbe = iota
	unbufferedProbe
	probes
)

const friendlyFrames = 10

func (c *checker) plan() []*trial {
	game := c.arena.Game
	if game == nil {
		return []*trial{
			{topic: fullMatch, name: "match", place: "the match"},
			{name: "unbuffered", place: "the match", unbuffered: true},
		}
	}
	most := game.Seats[len(game.Seats)-1]
	trials := []*trial{
		{name: "start", place: "a quiet start", scenario: c.friendly(most, 0)},
		{name: "unbuffered", place: "a quiet start", scenario: c.friendly(most, 0), unbuffered: true},
	}
	for _, count := range game.Seats {
		for seat := range count {
			trials = append(trials, &trial{
				topic: seats, name: fmt.Sprintf("seat-%d-of-%d", seat, count), place: fmt.Sprintf("seat %d of %d", seat, count),
				scenario: c.friendly(count, seat),
			})
		}
	}
	// Each member of a team may run code of its own. The fewest seats hold a team once.
	if game.TeamSeats > 1 {
		most = game.Seats[0]
	}
	for seat := range game.TeamSeats {
		trials = append(trials, &trial{
			topic: backlog, name: fmt.Sprintf("backlog-%d", seat), place: fmt.Sprintf("the backlogs of seat %d", seat),
			scenario: c.backlogs(most, seat),
		})
	}
	var scenarios []saiblo.Scenario
	if game.Scenarios != nil {
		scenarios = game.Scenarios()
	}
	for _, scenario := range scenarios {
		trials = append(trials, &trial{
			topic: scenarioPrefix + topic(scenario.Name), name: scenario.Name, place: "scenario " + scenario.Name, scenario: &scenario,
		})
	}
	return append(trials, &trial{topic: fullMatch, name: "match", place: "the match"})
}

const doNothing = "[]"

func (c *checker) friendly(count, seat int) *saiblo.Scenario {
	return &saiblo.Scenario{
		Setup: saiblo.Setup{Seed: c.Seed, Seats: count, Frames: friendlyFrames}, Seat: seat,
		Script: func(saiblo.World, int, int) (string, int) { return doNothing, 1 },
	}
}

// backlogs makes each reply cost one frame more than the last, so that the inputs hold 1, 2, 3 and up to 60 frames.
func (c *checker) backlogs(count, seat int) *saiblo.Scenario {
	const frames = schedule.MaxCost*(schedule.MaxCost+1)/2 + 1
	return &saiblo.Scenario{
		Setup: saiblo.Setup{Seed: c.Seed, Seats: count, Frames: frames}, Seat: seat,
		Script: func(_ saiblo.World, _, frame int) (string, int) {
			cost := 1
			for ; frame >= cost && cost < schedule.MaxCost; cost++ {
				frame -= cost
			}
			return doNothing, cost
		},
	}
}
