package rabbit

import (
	"cmp"
	"math"
	"slices"

	"github.com/warren-judge/warren/proto/rabbitwire"
	"github.com/warren-judge/warren/saiblo/replay"
)

// goldStake is what an invincible rabbit puts up, at no cost.
const goldStake = math.MaxInt32

// fight judges the frame's bumps, deepest first. Between equal depths the place on the map decides, never the seat.
func (w *world) fight() {
	if w.bumpCount == 0 {
		return
	}
	bumps := w.bumps[:w.bumpCount]
	slices.SortFunc(bumps, func(p, q bump) int {
		here, there := w.rabbits[p.a].at.plus(w.rabbits[p.b].at), w.rabbits[q.a].at.plus(w.rabbits[q.b].at)
		return cmp.Or(cmp.Compare(math.Round(q.depth/graze), math.Round(p.depth/graze)),
			cmp.Compare(math.Round(here.x), math.Round(there.x)), cmp.Compare(here.y, there.y))
	})
	for i := range bumps {
		pair := &bumps[i]
		pair.stakes = [2]int{w.rabbits[pair.a].stake(), w.rabbits[pair.b].stake()}
		switch cmp.Compare(pair.stakes[0], pair.stakes[1]) {
		case 1:
			w.win(pair.a, pair.b)
		case -1:
			w.win(pair.b, pair.a)
		default:
			w.award(rabbitwire.EventDraw, pair.a, pair.b, 0)
			w.award(rabbitwire.EventDraw, pair.b, pair.a, 0)
		}
	}
}

// stake spends and returns what the rabbit puts up in a fight.
func (r *rabbit) stake() int {
	if r.invincible() {
		return goldStake
	}
	stake := min(r.attack, r.energy)
	r.energy -= stake
	return stake
}

func (w *world) win(winner, loser int) {
	prize := min(w.rules.FightCarrots, w.rabbits[loser].score)
	w.award(rabbitwire.EventWin, winner, loser, prize)
	w.award(rabbitwire.EventLoss, loser, winner, -prize)
}

func (w *world) hitRocks() {
	for seat := range w.rabbits {
		r := &w.rabbits[seat]
		if r.rocks.count == 0 {
			continue
		}
		fee := 0
		if w.frame >= r.nextRockFee {
			r.nextRockFee = w.frame + w.rules.RockFrames
			fee = w.rules.RockPenalty
		}
		if r.invincible() {
			fee = 0
		}
		w.award(rabbitwire.EventRock, seat, replay.NoSeat, -fee)
	}
}

func (w *world) punishIdleness() {
	for seat := range w.rabbits {
		if r := &w.rabbits[seat]; r.active && w.frame-r.idleSince >= w.rules.IdleFrames {
			r.idleSince = w.frame
			w.award(rabbitwire.EventIdle, seat, replay.NoSeat, -w.rules.IdlePenalty)
		}
	}
}

// retire takes out the rabbits that have no carrots or no bot.
func (w *world) retire() {
	for seat := range w.rabbits {
		if r := &w.rabbits[seat]; r.active && (r.faulted || r.score == 0) {
			w.award(rabbitwire.EventOut, seat, replay.NoSeat, -r.score)
			r.leave()
		}
	}
}

func (w *world) refillEnergy() {
	if w.frame%w.rules.EnergyFrames != 0 {
		return
	}
	for seat := range w.rabbits {
		if r := &w.rabbits[seat]; r.active {
			r.energy = w.rules.Energy
		}
	}
}

// award makes every change of a score, so that each has its event. No score goes below 0.
func (w *world) award(event string, seat, other, points int) {
	r := &w.rabbits[seat]
	points = max(points, -r.score)
	r.score += points
	w.events = append(w.events, replay.Event{Type: event, Seat: seat, Other: other, Points: points})
}
