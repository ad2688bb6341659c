// Package verify simulates a match again from the replies in its replay, and compares the two.
package verify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/warren-judge/warren/proto/jsonwire"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

// Outcome is what became of a replay.
type Outcome struct {
	Verified bool `json:"verified"`
	// Frames counts the entries of the history that agree, frame 0 among them.
	Frames int `json:"frames"`
	// Cut says that the file ends early, and Aborted why the match itself did.
	Cut      bool      `json:"cut"`
	Aborted  string    `json:"aborted,omitempty"`
	Mismatch *Mismatch `json:"difference,omitempty"`
}

// Mismatch is the first place where a replay is not what its replies lead to.
type Mismatch struct {
	// Part is "header", "history" or "result". Frame is set for "history".
	Part   string `json:"part"`
	Frame  *int   `json:"frame,omitempty"`
	Field  string `json:"field,omitempty"`
	Detail string `json:"detail"`
}

func (m *Mismatch) Error() string {
	place := "the " + m.Part
	if m.Frame != nil {
		place = fmt.Sprintf("frame %d", *m.Frame)
	}
	if m.Field != "" {
		place += ", field " + m.Field
	}
	return place + ": " + m.Detail
}

// Observer follows one seat through the simulation.
type Observer struct {
	Seat int
	// Input is called whenever the seat is asked, with its recorded answer. Its error ends the simulation.
	Input func(referee *saiblo.Referee, recorded replay.Reply) error
}

type simulation struct {
	reader   *replay.Reader
	observer *Observer
	referee  *saiblo.Referee
	// written is the last object that the simulation recorded.
	written []byte
	over    bool
	outcome Outcome
}

// Run streams the replay through its game's rules, once. The observer may be nil.
func (r *Replay) Run(ctx context.Context, observer *Observer) (Outcome, error) {
	s := &simulation{reader: r.Reader, observer: observer}
	err := s.start(r.Game)
	for err == nil {
		if err = ctx.Err(); err == nil {
			err = s.step()
		}
	}
	if mismatch, ok := errors.AsType[*Mismatch](err); ok {
		s.outcome.Mismatch = mismatch
		return s.outcome, nil
	}
	s.outcome.Cut = errors.Is(err, replay.ErrCut)
	if s.outcome.Cut || errors.Is(err, errVerified) {
		s.outcome.Verified, err = true, nil
	}
	return s.outcome, err
}

var errVerified = errors.New("the replay has been verified to its end")

func (s *simulation) start(game *saiblo.Game) (err error) {
	header := s.reader.Header
	recorder := replay.NewWriter(io.Discard)
	recorder.Watch = func(object []byte) { s.written = append(s.written[:0], object...) }
	observed := replay.NoSeat
	if s.observer != nil {
		observed = s.observer.Seat
	}
	s.referee, err = saiblo.NewReferee(WithViewsFor(game, observed), saiblo.Match{
		Setup: saiblo.Setup{Seed: header.Seed, Seats: len(header.Names), Frames: header.Frames, Rules: header.Rules, Map: header.Map},
		Names: header.Names, Humans: header.Humans,
	}, recorder)
	if err != nil {
		return &Mismatch{Part: "header", Detail: err.Error()}
	}
	recorded, err := json.Marshal(header)
	if err != nil {
		return err
	}
	return s.compare("header", s.written, recorded)
}

func (s *simulation) step() error {
	entry, err := s.reader.Next()
	_, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, io.EOF):
		return s.finish()
	case errors.Is(err, replay.ErrCut) || unreadable:
		return err
	case err != nil && s.over:
		return s.mismatch("result", "", "the file is damaged: "+err.Error())
	case err != nil:
		return s.mismatch("history", "", "the file is damaged: "+err.Error())
	case s.over:
		return s.mismatch("history", "", "the replay goes on, but the match is over")
	}
	if err := s.feed(entry.Replies); err != nil {
		return err
	}
	s.over = !s.referee.Advance()
	if err := s.compare("history", s.written, entry.Raw); err != nil {
		return err
	}
	s.outcome.Frames++
	return nil
}

// feed hands the referee a frame's replies. It passes over any that it would not take, for the comparison to find.
func (s *simulation) feed(replies []replay.Reply) error {
	for _, reply := range replies {
		if reply.Seat < 0 || reply.Seat >= len(s.reader.Header.Names) {
			return s.mismatch("history", "replies", fmt.Sprintf("there is no seat %d", reply.Seat))
		}
		if s.observer != nil && s.observer.Seat == reply.Seat && s.referee.Waiting(reply.Seat) {
			if err := s.observer.Input(s.referee, reply); err != nil {
				return err
			}
		}
		if reply.Fault != "" {
			s.referee.Fail(reply.Seat, reply.Fault)
		} else {
			s.referee.Answer(reply.Seat, reply.Millis, []byte(reply.Content))
		}
	}
	for _, seat := range s.referee.Asked() {
		if s.referee.Waiting(seat) {
			return s.mismatch("history", "replies", fmt.Sprintf("seat %d is asked, and the replay has no reply of it", seat))
		}
	}
	return nil
}

func (s *simulation) finish() error {
	recorded := s.reader.Keys["result"]
	var result replay.Result
	if recorded == nil || json.Unmarshal(recorded, &result) != nil {
		return s.mismatch("result", "", "it is missing, or has a field of the wrong type")
	}
	if !s.over && result.Aborted == "" {
		return s.mismatch("history", "", "the replay ends, but the match goes on")
	}
	var err error
	if s.outcome.Aborted = result.Aborted; result.Aborted != "" {
		err = s.referee.Abort(result.Aborted)
	} else {
		_, err = s.referee.Finish(result.EndStates)
	}
	if err != nil {
		return err
	}
	simulated := bytes.TrimSuffix(bytes.TrimPrefix(s.written, []byte(`{"result":`)), []byte("}"))
	if err := s.compare("result", simulated, recorded); err != nil {
		return err
	}
	return errVerified
}

func (s *simulation) compare(part string, simulated, recorded jsonwire.Raw) error {
	difference := Compare(simulated, recorded)
	switch {
	case difference == nil:
		return nil
	case part == "result" && difference.Field == "checksum":
		return s.mismatch(part, difference.Field,
			"every frame agrees, but something that did not affect the play was changed, such as a name, a time or a setting")
	}
	return s.mismatch(part, difference.Field,
		fmt.Sprintf("the replay has %s, and the simulation gives %s", difference.Got, difference.Want))
}

func (s *simulation) mismatch(part, field, detail string) error {
	mismatch := &Mismatch{Part: part, Field: field, Detail: detail}
	if part == "history" {
		mismatch.Frame = new(s.outcome.Frames)
	}
	return mismatch
}
