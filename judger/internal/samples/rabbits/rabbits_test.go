package rabbits_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/warren-judge/warren/judger/internal/samples"
	"github.com/warren-judge/warren/logic/rabbit"
	"github.com/warren-judge/warren/proto"
	"github.com/warren-judge/warren/proto/jsonwire"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

var (
	seeds   = flag.Int("seeds", 1, "how many matches to play for each measure")
	terrain = flag.String("map", `"random"`, "the map to measure on, as JSON")
)

// seat runs a sample as a coroutine, which yields whenever it wants input.
type seat struct {
	input  bytes.Reader
	output bytes.Buffer
	yield  func(struct{}) bool
	resume func() (struct{}, bool)
}

func (s *seat) Read(p []byte) (int, error) {
	if s.input.Len() == 0 && !s.yield(struct{}{}) {
		return 0, io.EOF
	}
	return s.input.Read(p)
}

func sit(t testing.TB, sample samples.Sample) *seat {
	s := new(seat)
	resume, stop := iter.Pull(func(yield func(struct{}) bool) {
		s.yield = yield
		if err := sample.Run(s, &s.output); err != nil {
			t.Errorf("%s: %v", sample.Name, err)
		}
	})
	t.Cleanup(stop)
	s.resume = resume
	return s
}

func (s *seat) answer(input []byte) []byte {
	s.input.Reset(input)
	s.output.Reset()
	s.resume()
	body, _, _ := proto.CutPacket(s.output.Bytes(), saiblo.MaxReply)
	return body
}

type outcome struct {
	replay.Result
	events map[string]int
}

func play(t testing.TB, setup saiblo.Setup, lineUp []samples.Sample) outcome {
	setup.Seats = len(lineUp)
	referee, err := saiblo.NewReferee(rabbit.Game, saiblo.Match{Setup: setup}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var seats []*seat
	for _, sample := range lineUp {
		seats = append(seats, sit(t, sample))
	}
	events := map[string]int{}
	for more := true; more; more = referee.Advance() {
		_, happened := referee.World().Record(nil)
		for _, event := range happened {
			events[event.Type]++
		}
		for _, i := range referee.Asked() {
			if warning := referee.Answer(i, 0, seats[i].answer(referee.Input(i))); warning != "" {
				t.Fatalf("%s: %s", lineUp[i].Name, warning)
			}
		}
	}
	result, _ := referee.Finish(nil)
	if reasons := strings.Join(result.Reasons, ""); reasons != "" {
		t.Fatal(reasons)
	}
	return outcome{result, events}
}

func TestEachSampleBeatsTheOneBefore(t *testing.T) {
	all := samples.For("rabbit")
	for i := 1; i < len(all); i++ {
		wins, margin, matches := 0, 0, 2**seeds
		for match := range matches {
			lineUp, stronger := slices.Clone(all[i-1:i+1]), 1-match%2
			if stronger == 0 {
				slices.Reverse(lineUp)
			}
			scores := play(t, saiblo.Setup{Seed: int64(match), Map: jsonwire.Raw(*terrain)}, lineUp).Scores
			margin += scores[stronger] - scores[1-stronger]
			if scores[stronger] > scores[1-stronger] {
				wins++
			}
		}
		t.Logf("%s beats %s in %d of %d, by %d carrots in all", all[i].Name, all[i-1].Name, wins, matches, margin)
		if margin < 2*matches {
			t.Fail()
		}
	}
}

func TestMatchesAreLively(t *testing.T) {
	// A wall with one gap stands between the left start and the rest.
	const walled = `{"width":1440,"height":820,"blocks":[],"borders":[[[{"x":560,"y":0},{"x":580,"y":0},{"x":580,"y":660},{"x":560,"y":660}]]]}`
	for _, terrain := range []string{`"classic"`, *terrain, walled} {
		for seed := range *seeds {
			lineUp := samples.For("rabbit")
			slices.Reverse(lineUp)
			match := play(t, saiblo.Setup{Seed: int64(seed), Map: jsonwire.Raw(terrain)}, lineUp)
			t.Logf("%.9s, seed %d: %d frames, scores %v, %v", terrain, seed, match.Frames, match.Scores, match.events)
			if match.Frames < 5400 || match.events["win"] < 36 || match.events["gold"] == 0 || match.events["rock"] > match.events["win"] {
				t.Fail()
			}
		}
	}
}

func TestSamplesSurviveRareFramesAndRepeatThemselves(t *testing.T) {
	for _, scenario := range rabbit.Game.Scenarios() {
		for _, sample := range samples.For("rabbit") {
			t.Run(fmt.Sprint(scenario.Name, "/", sample.Name), func(t *testing.T) {
				one, twin := sit(t, sample), sit(t, sample)
				scenario.Setup.Frames = min(scenario.Setup.Frames, 600)
				err := saiblo.Rehearse(rabbit.Game, scenario, nil, func(input []byte, world saiblo.World) {
					reply := one.answer(input)
					if warning, err := world.Decode(scenario.Seat, reply); warning != "" || err != nil {
						t.Fatalf("%s: %s%v", reply, warning, err)
					}
					if again := twin.answer(input); !bytes.Equal(reply, again) {
						t.Fatalf("replied %s, then %s", reply, again)
					}
				})
				if err != nil {
					t.Fatal(err)
				}
			})
		}
	}
}
