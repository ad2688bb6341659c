// Package gametest holds the tests that every game must pass.
package gametest

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/warren-judge/warren/proto"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
	"github.com/warren-judge/warren/saiblo/schedule"
)

// Play is a match of random replies, delays and faults, all drawn from the Setup's seed.
type Play struct {
	Game  *saiblo.Game
	Setup saiblo.Setup
	// Reply makes up a legal reply for an asked seat. It may use nothing but its arguments.
	Reply func(random *rand.Rand, world saiblo.World, seat int) string
	// Invariants, if set, checks the game's own promises in every frame of the first run, from frame 0.
	Invariants func(world saiblo.World) error
	// Team, if set, groups the seats that share one score. An event's points go to all of them.
	Team func(seat int) int
	// Faults makes about one seat in the match crash, time out or send nonsense.
	Faults bool
}

// Random plays the match three times, and fails the test unless:
//   - every input, frame and replay is valid JSON;
//   - each seat gets startGame and then each of its frames exactly once, in order;
//   - the events account for every change of a score;
//   - the same seed gives the same bytes, also when mangled replies are decoded and dropped along the way;
//   - starting from World.Settings gives the same bytes too.
func Random(t testing.TB, play Play) replay.Result {
	t.Helper()
	audit := newAudit(t, play)
	first := play.run(t, audit, false)
	if !json.Valid(first.replay) {
		t.Fatalf("seed %d: the replay is not valid JSON", play.Setup.Seed)
	}
	first.mustEqual(t, play.run(t, nil, true), "with the same seed, and junk decoded before some replies")
	play.Setup.Rules, play.Setup.Map = first.world.Settings()
	first.mustEqual(t, play.run(t, nil, false), "from its own Settings")
	return first.result
}

type outcome struct {
	world  saiblo.World
	result replay.Result
	replay []byte
	inputs digest
}

func (o outcome) mustEqual(t testing.TB, other outcome, how string) {
	t.Helper()
	if difference := firstDifference(o.replay, other.replay); difference != "" {
		t.Fatalf("played again %s, the replay differs at %s", how, difference)
	}
	if o.inputs != other.inputs {
		t.Fatalf("played again %s, the bots' inputs differ", how)
	}
}

func (p Play) run(t testing.TB, audit *audit, withJunk bool) (o outcome) {
	t.Helper()
	var file bytes.Buffer
	referee, err := saiblo.NewReferee(p.Game, saiblo.Match{Setup: p.Setup}, replay.NewWriter(&file))
	if err != nil {
		t.Fatalf("seed %d: %v", p.Setup.Seed, err)
	}
	o.world = referee.World()
	random, junk := rand.New(rand.NewPCG(uint64(p.Setup.Seed), 1)), rand.New(rand.NewPCG(uint64(p.Setup.Seed), 2))
	for more := true; more; more = referee.Advance() {
		if audit != nil {
			audit.frame(referee)
		}
		for _, seat := range referee.Asked() {
			o.inputs.add(referee.Input(seat))
			reply := []byte(p.Reply(random, o.world, seat))
			if withJunk && junk.IntN(4) == 0 {
				_, _ = o.world.Decode(seat, mangle(junk, reply))
			}
			if audit != nil {
				audit.reply(referee, seat, reply)
			}
			p.answer(referee, random, seat, reply)
		}
	}
	if o.result, err = referee.Finish(nil); err != nil {
		t.Fatal(err)
	}
	o.replay = file.Bytes()
	return o
}

func (p Play) answer(referee *saiblo.Referee, random *rand.Rand, seat int, reply []byte) {
	cost := 1
	if random.IntN(10) == 0 {
		cost += random.IntN(4)
	} else if random.IntN(200) == 0 {
		cost += random.IntN(schedule.MaxCost)
	}
	millis := float64(cost * 1000 / p.Game.FrameRate)
	if !p.Faults || random.IntN(max(p.Setup.Frames, 100)*p.Setup.Seats/2) > 0 {
		referee.Answer(seat, millis, reply)
		return
	}
	switch random.IntN(3) {
	case 0:
		referee.Fail(seat, proto.RunError)
	case 1:
		referee.Fail(seat, proto.TimeLimit)
	default:
		referee.Answer(seat, millis, []byte("nonsense"))
	}
}

// mangle overwrites a stretch of a reply with something that a decoder may not expect there.
func mangle(random *rand.Rand, reply []byte) []byte {
	oddities := [...]string{
		"", "null", "true", "[", "]", "{", "}", ",", ":", `"`, `\`, "-", "9999999999999999999999", "e308", "e999", "\x00", "\xff",
	}
	from := random.IntN(len(reply) + 1)
	to := min(from+random.IntN(4), len(reply))
	return slices.Concat(reply[:from], []byte(oddities[random.IntN(len(oddities))]), reply[to:])
}
