package match

import (
	"slices"
	"time"

	"github.com/warren-judge/warren/proto"
)

// maxQueue caps what a bot has written beyond one reply, and what waits for it to read beyond its longest input.
const maxQueue = 1 << 20

// seat is a bot's state in the protocol.
type seat struct {
	peer
	match *match
	index int
	spec  Seat
	fault *fault

	longestInput int

	listened bool
	// owing is true from an input or a new round until the seat's next reply.
	owing bool
	// answered is true from its first reply in a round. The logic may or may not want another: what it sends next can be
	// a question, or only news.
	answered bool
	// round is the state in which its clock last started, and toldIn the one in which its fault was last reported.
	round, toldIn int
	roundStart    time.Time
	// charged is the time that replies have accounted for, and chargedBefore what it was when the round began.
	// Both are after the time scale.
	charged, chargedBefore time.Duration
	// measured is the clock at the last reply.
	measured time.Duration

	blocked, blockedTotal time.Duration
	times                 histogram
	memory                series
	limitShare            float64
	threads               int
	flushed               []byte
	reply                 proto.Reply
}

func (s *seat) untimed() bool { return s.spec.Untimed || s.process == nil }

// awaited reports whether the logic listens to the seat, and may yet hear from it.
func (s *seat) awaited() bool { return s.listened && s.fault == nil }

func (s *seat) listen(round int, now time.Time) {
	s.listened = true
	if s.round == round {
		return
	}
	s.round, s.roundStart, s.owing = round, now, true
	s.chargedBefore, s.blocked, s.answered = s.charged, 0, false
	if s.fault != nil && s.fault.tentative {
		s.fault = nil
	}
}

func (s *seat) send(content []byte) {
	if s.stopped {
		return
	}
	if s.longestInput = max(s.longestInput, len(content)); s.stdin.Queued() > s.longestInput+maxQueue {
		s.fail(newFault(proto.TimeLimit, NotReading, "did not read its input: more than %d MB was waiting", maxQueue>>20))
		return
	}
	s.owing = true
	s.stdin.Write(content)
}

// fail records the first fault, and stops the bot. What it wrote before that can still be delivered.
func (s *seat) fail(f *fault) {
	if s.fault == nil || s.fault.tentative {
		s.fault = f
	}
	s.stop()
}

// reject is fail for a bot whose remaining output is not to be trusted.
func (s *seat) reject(f *fault) {
	s.stop()
	s.fault, s.output = f, inbox{}
}

// next returns what the logic is to hear about a listened seat, if there is anything yet.
func (s *seat) next() proto.JudgerMessage {
	output := s.output.unread()
	body, size, err := proto.CutPacket(output, s.match.length)
	switch {
	case size > 0 && !s.output.overflowed:
		s.output.start += size
		if reply := s.timeReply(body); reply != nil {
			return reply
		}
	case err != nil || len(output) < proto.LengthSize && printedReply(output):
		f := framingFault(output, s.match.length)
		// Text from a bot that has yet to frame anything may be meant as its reply.
		if f.cause == StrayText && s.times.count == 0 && !slices.Contains(output, 0) {
			f.fix = framingFix
		}
		s.reject(f)
	case s.output.overflowed:
		s.reject(floodFault())
	case s.stdout.Ended && s.fault == nil:
		s.awaitExit(exitWait)
		s.noteExit()
	}
	if s.fault == nil || s.toldIn == s.round {
		return nil
	}
	// It may have left because the game is over, which shows only if the logic goes on waiting for it.
	if s.answered && s.fault.state == proto.Exited && s.blocked < exitWait {
		return nil
	}
	s.toldIn, s.fault.told, s.owing = s.round, true, false
	return &proto.SeatError{Seat: s.index, State: s.round, Kind: s.fault.kind()}
}

func floodFault() *fault {
	return newFault(proto.OutputLimit, Flood, "wrote more than %d MB that nobody had asked for", maxQueue>>20)
}

func (s *seat) noteExit() {
	if s.stop(); s.process == nil {
		s.fail(newFault(proto.RunError, ClosedOutput, "closed its connection"))
		return
	}
	s.fail(exitFault(s.exit, s.stderr.lastLines(), s.match.spec.Limits))
}

// verdict is the fault that counts. One that the logic never heard of came after the bot's last reply: a crash there
// still counts, except in lockstep, where it would make the result a race.
func (s *seat) verdict() *fault {
	if f := s.fault; f != nil && (f.told || !s.match.spec.Logic.Lockstep && f.state != proto.Exited) {
		return f
	}
	return nil
}
