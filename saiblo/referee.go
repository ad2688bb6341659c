package saiblo

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/warren-judge/warren/proto"
	"github.com/warren-judge/warren/saiblo/replay"
	"github.com/warren-judge/warren/saiblo/schedule"
)

const (
	// StartMillis is the time that the reply to startGame may take.
	StartMillis = 10_000
	// MaxReply is the longest reply, in bytes.
	MaxReply = 64 << 10
	// Replies are kept whole in the replay, so a seat's may total only this much, and so much more with each frame.
	replyAllowance         = 32 << 20
	replyAllowancePerFrame = 1 << 10
)

// Match is a Setup with the people in it.
type Match struct {
	Setup
	// Names has an entry for each seat, or none.
	Names []string
	// Humans lists the seats whose replies are never late.
	Humans []int
}

// Referee plays a World on the frame schedule, rules on replies, and records the replay. It has no clock.
type Referee struct {
	game     *Game
	humans   []int
	world    *faultLog
	schedule *schedule.Schedule
	recorder *replay.Writer
	asked    []int
	replies  []replay.Reply
	// lastReplies spares an allocation whenever a seat repeats itself.
	lastReplies []string
	replyBytes  []int
	result      replay.Result
}

// NewReferee starts a match at frame 0. The recorder may be nil.
func NewReferee(game *Game, match Match, recorder *replay.Writer) (*Referee, error) {
	match.Frames = cmp.Or(match.Frames, game.Frames)
	world, err := match.start(game)
	if err != nil {
		return nil, err
	}
	r := &Referee{
		game: game, humans: match.Humans, schedule: schedule.New(match.Seats), recorder: recorder,
		lastReplies: make([]string, match.Seats), replyBytes: make([]int, match.Seats),
		result: replay.Result{
			EndStates: slices.Repeat([]proto.EndState{proto.OK}, match.Seats), Reasons: make([]string, match.Seats),
		},
	}
	r.world = &faultLog{World: world, result: &r.result}
	if recorder != nil {
		recorder.Start(match.header(game, world))
	}
	r.asked = r.schedule.Offer(world)
	return r, nil
}

func (m Match) start(game *Game) (World, error) {
	switch {
	case !slices.Contains(game.Seats, m.Seats):
		return nil, fmt.Errorf("%s takes %v seats, not %d", game.Name, game.Seats, m.Seats)
	case m.Frames < 1 || m.Frames > proto.MaxFrames:
		return nil, fmt.Errorf("frames: want 1 to %d, got %d", proto.MaxFrames, m.Frames)
	case m.Names != nil && len(m.Names) != m.Seats:
		return nil, fmt.Errorf("names: want one for each of the %d seats, got %d", m.Seats, len(m.Names))
	}
	return game.Start(m.Setup)
}

func (m Match) header(game *Game, world World) replay.Header {
	header := replay.Header{
		Format: replay.Format, Game: game.Name, Seed: m.Seed, FrameRate: game.FrameRate, Frames: m.Frames,
		TeamSeats: game.TeamSeats, Names: m.Names, Humans: m.Humans,
	}
	header.Rules, header.Map = world.Settings()
	for seat := len(header.Names); seat < m.Seats; seat++ {
		header.Names = append(header.Names, fmt.Sprintf("seat %d", seat))
	}
	return header
}

// Frame is the index of the current frame.
func (r *Referee) Frame() int { return r.schedule.Frame() }

// World is the match's state.
func (r *Referee) World() World { return r.world.World }

// Asked lists the seats that get input in this frame. Each must Answer or Fail before Advance.
func (r *Referee) Asked() []int { return r.asked }

// Input is the line for an asked seat, valid until it answers.
func (r *Referee) Input(seat int) []byte { return r.schedule.Input(seat) }

// Waiting reports whether the seat is asked and has neither answered nor failed.
func (r *Referee) Waiting(seat int) bool { return r.schedule.Waiting(seat) }

// Starting reports whether the seat is Waiting on its startGame.
func (r *Referee) Starting(seat int) bool { return r.schedule.Starting(seat) }

// Answer takes a seat's reply and its time, unless the seat is not Waiting. It returns the game's warning, if any.
func (r *Referee) Answer(seat int, millis float64, reply []byte) (warning string) {
	if !r.Waiting(seat) {
		return ""
	}
	// Counting characters gives the same verdict before and after a judger has replaced stray bytes.
	if len(reply) > MaxReply && utf8.RuneCount(reply) > MaxReply {
		r.Fail(seat, proto.OutputLimit)
		return ""
	}
	cost, late := r.cost(seat, millis)
	if string(reply) != r.lastReplies[seat] {
		r.lastReplies[seat] = string(reply)
	}
	r.replies = append(r.replies, replay.Reply{Seat: seat, Millis: millis, Cost: cost, Content: r.lastReplies[seat]})
	if late != "" {
		r.rule(seat, cost, proto.TimeLimit, late)
		return ""
	}
	// A judger must replace stray bytes to carry them in JSON, so the replacement counts as one.
	if bytes.ContainsRune(reply, utf8.RuneError) {
		r.rule(seat, cost, proto.IllegalAction, "illegal reply: not UTF-8")
		return ""
	}
	if r.replyBytes[seat] += len(reply); r.replyBytes[seat] > replyAllowance+replyAllowancePerFrame*r.Frame() {
		r.rule(seat, cost, proto.OutputLimit, "its replies came to more than 32 MB and 1 KB a frame")
		return ""
	}
	warning, err := r.world.Decode(seat, reply)
	if err != nil {
		r.rule(seat, cost, proto.IllegalAction, "illegal reply: "+err.Error())
		return ""
	}
	r.schedule.Hold(seat, cost)
	return warning
}

// cost gives a reply's frames of delay and, for a late one, the reason in words.
func (r *Referee) cost(seat int, millis float64) (frames int, late string) {
	frames = schedule.Cost(millis, r.game.FrameRate)
	switch {
	case r.Starting(seat):
		frames = 1
		if millis > StartMillis {
			late = fmt.Sprintf("the reply to startGame took %.0f ms, and the limit is %d", millis, StartMillis)
		}
	case frames > schedule.MaxCost:
		frames = schedule.MaxCost
		late = fmt.Sprintf("a reply took %.0f ms, which is more than %d frames", millis, schedule.MaxCost)
	}
	if late != "" && slices.Contains(r.humans, seat) {
		late = ""
	}
	return frames, late
}

var faultReasons = map[proto.EndState]string{
	proto.RunError:    "crashed, or did not start",
	proto.TimeLimit:   "did not reply in time",
	proto.OutputLimit: "sent too much, or a reply with no length before it",
	proto.MemoryLimit: "ran out of memory",
	proto.Exited:      "ended while it still had to play",
}

// Fail takes the judger's report of a RunError, TimeLimit or OutputLimit, for any seat at any moment. It changes
// nothing for a seat that has failed before or has finished playing.
func (r *Referee) Fail(seat int, fault proto.EndState) {
	cost := 1
	if fault == proto.TimeLimit && !r.Starting(seat) {
		cost = schedule.MaxCost
	}
	if r.rule(seat, cost, fault, faultReasons[fault]) {
		r.replies = append(r.replies, replay.Reply{Seat: seat, Cost: cost, Fault: fault})
	}
}

func (r *Referee) rule(seat, cost int, fault proto.EndState, reason string) bool {
	if !r.schedule.Fail(seat, cost) {
		return false
	}
	r.result.EndStates[seat], r.result.Reasons[seat] = fault, reason
	return true
}

// Advance records the current frame and simulates the next. It reports false after the last.
func (r *Referee) Advance() bool {
	standing := r.world.Standing()
	if r.recorder != nil {
		// Seats that are asked together answer in any order.
		slices.SortStableFunc(r.replies, func(a, b replay.Reply) int { return a.Seat - b.Seat })
		r.recorder.Frame(r.Frame(), r.world.Record, standing.Scores, r.replies)
	}
	r.replies, r.world.events = r.replies[:0], r.world.events[:0]
	if standing.Over {
		return false
	}
	// Between two periods nobody plays, and the step that follows only sets the board.
	for seat := range r.lastReplies {
		if r.world.Playing(seat) {
			r.result.Frames++
			break
		}
	}
	r.schedule.Advance(r.world)
	r.world.Step()
	r.asked = r.schedule.Offer(r.world.World)
	return true
}

// Finish closes the replay, and returns the error of writing it. The judger's verdicts, if it gave any, make a
// crash more exact: its MLE or EXIT replaces an RE.
func (r *Referee) Finish(verdicts []proto.EndState) (replay.Result, error) {
	for seat, verdict := range verdicts[:min(len(verdicts), len(r.result.EndStates))] {
		if r.result.EndStates[seat] == proto.RunError && (verdict == proto.MemoryLimit || verdict == proto.Exited) {
			r.result.EndStates[seat], r.result.Reasons[seat] = verdict, faultReasons[verdict]
		}
	}
	standing := r.world.Standing()
	r.result.Scores, r.result.Periods = standing.Scores, standing.Periods
	if r.recorder == nil {
		return r.result, nil
	}
	return r.result, r.recorder.Finish(r.result)
}

// Abort closes the replay of a match that cannot go on. The current frame is left out, as its replies are incomplete.
func (r *Referee) Abort(reason string) error {
	r.result.Aborted = reason
	for _, reply := range r.replies {
		r.result.EndStates[reply.Seat], r.result.Reasons[reply.Seat] = proto.OK, ""
	}
	_, err := r.Finish(nil)
	return err
}
