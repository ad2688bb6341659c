package match

import (
	"slices"
	"time"

	"github.com/warren-judge/warren/proto"
)

const (
	// blockedGrace is added to the round limit for a bot that is neither running nor waiting for a core.
	blockedGrace    = 3 * time.Second
	maxBlockedTotal = 5 * time.Minute
	// flushWait is how long a bot gets to empty its buffers once its input is closed.
	flushWait = 500 * time.Millisecond
)

// clock is the seat's time so far, after the time scale.
func (s *seat) clock() time.Duration {
	scale := func(d time.Duration) time.Duration { return time.Duration(float64(d) * s.match.spec.TimeScale) }
	switch {
	case s.match.spec.Clock == Wall:
		return s.chargedBefore + scale(time.Since(s.roundStart))
	case s.stopped:
		return scale(s.exit.CPU)
	}
	return scale(s.process.CPU())
}

// timeReply charges a reply, or faults the seat and returns nil if it came too late. Saiblo's times are whole
// milliseconds, so the fraction stays uncharged until a later reply.
func (s *seat) timeReply(body []byte) *proto.Reply {
	s.reply = proto.Reply{Seat: s.index, Content: body}
	s.owing, s.blocked = false, 0
	if s.match.spec.Logic.Lockstep {
		s.listened = false
	} else {
		s.answered = true
	}
	if s.untimed() {
		s.times.add(0)
		return &s.reply
	}
	now := max(s.clock(), s.charged)
	s.times.add(max(0, now-s.measured))
	s.limitShare = max(s.limitShare, float64(now-s.chargedBefore)/float64(s.match.roundLimit))
	if s.lateAt(now) {
		return nil
	}
	used := (now - s.chargedBefore).Truncate(time.Millisecond)
	s.charged, s.measured = s.chargedBefore+used, now
	if s.match.spec.Clock == Wall {
		s.measured = s.charged
	}
	if s.match.spec.Clock != Fixed {
		s.reply.Millis = float64(used.Milliseconds())
	}
	return &s.reply
}

func (s *seat) lateAt(clock time.Duration) bool {
	limit := s.match.roundLimit
	if clock-s.chargedBefore <= limit {
		return false
	}
	reason := "computed for more than the round limit of %g s"
	if s.match.spec.Clock == Wall {
		reason = "took more than the round limit of %g s on the wall clock"
	}
	s.reject(newFault(proto.TimeLimit, Computing, reason, limit.Seconds()))
	return true
}

// inspect is the slow look at a bot, once a tick. It reports whether the bot is blocked.
func (s *seat) inspect() bool {
	if s.output.overflowed {
		s.reject(floodFault())
	}
	if s.process == nil || s.stopped {
		return false
	}
	if s.ended() {
		s.noteExit()
		return false
	}
	status := s.process.Inspect()
	s.threads = max(s.threads, status.Threads)
	s.memory.add(status.Memory)
	if f := breachFault(status.Breach, s.match.spec.Limits); f != nil {
		s.fail(f)
		return false
	}
	return !status.Runnable
}

// settle waits a moment for a bot to block, and takes what it wrote.
func (s *seat) settle() {
	for deadline := time.Now().Add(flushWait); !s.inspect() && !s.stopped && s.process != nil && time.Now().Before(deadline); {
		_ = s.set.Wait(time.Millisecond) // the match is over, so a failure costs only the leftovers
	}
	_ = s.set.Wait(0)
}

// farewell closes the bot's input and stops it, and returns what it wrote in between. No input ends on the
// platform, so none of that is held against it.
func (s *seat) farewell() []byte {
	inTime := s.output
	s.output, s.stderr.muted = inbox{room: inTime.room}, true
	s.stdin.Close()
	s.awaitExit(flushWait)
	s.stop()
	flushed := s.output.unread()
	s.output = inTime
	return flushed
}

// enforceTime applies the limits to a seat that the logic is waiting for, which was blocked for so long in this tick.
func (s *seat) enforceTime(blocked time.Duration) {
	if _, size, _ := proto.CutPacket(s.output.unread(), s.match.length); size > 0 || s.fault != nil || s.untimed() {
		return
	}
	patience := s.match.roundLimit + blockedGrace
	s.blocked += blocked
	if !s.owing {
		if s.blocked > patience || s.clock()-s.chargedBefore > s.match.roundLimit {
			s.fault = newFault(proto.TimeLimit, Blocked, "sent no further reply while the logic waited for one")
			s.fault.tentative = true
		}
		return
	}
	if s.blockedTotal += blocked; blocked > 0 && s.spec.Blocked != nil {
		s.spec.Blocked(blocked)
	}
	switch {
	case s.lateAt(s.clock()):
	case s.blocked > patience:
		inTime := s.output.unread()
		s.reject(blockedFault(patience, len(inTime), slices.Concat(inTime, s.farewell()), s.match.length))
	case s.blockedTotal > maxBlockedTotal:
		s.reject(newFault(proto.TimeLimit, BlockedTotal,
			"was blocked, not computing, for more than %.0f minutes over the match", maxBlockedTotal.Minutes()))
	}
}
