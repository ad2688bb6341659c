package rabbit

import (
	"github.com/warren-judge/warren/logic/exact"
	"github.com/warren-judge/warren/proto/jsonwire"
	"github.com/warren-judge/warren/proto/rabbitwire"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

const (
	maxPairs = maxSeats * (maxSeats - 1) / 2
	// maxEvents is both sides of every fight, and gold, a rock, idleness and the end for every rabbit.
	maxEvents = 2*maxPairs + 4*maxSeats
)

// world is one match.
type world struct {
	rules     rules
	field     *field
	lastFrame int

	frame   int
	rabbits []rabbit
	// inTouch marks the pairs, lower seat first, that have not parted since their last fight.
	inTouch [maxSeats][maxSeats]bool
	// bumps[:bumpCount] are the pairs that met in this frame.
	bumps     [maxPairs]bump
	bumpCount int
	events    []replay.Event
	scores    []int
	over      bool

	gold      vec
	hasGold   bool
	goldSpots lattice
	random    *exact.Random

	reader   *jsonwire.Iterator
	commands []rabbitwire.Command
	warnings warnings

	rulesText, terrainText, mapText jsonwire.Raw
	encoder                         encoder
}

// Step plays one frame.
func (w *world) Step() {
	w.frame++
	w.events = w.events[:0]
	w.retire()
	for seat := range w.rabbits {
		w.rabbits[seat].move(&w.rules)
	}
	w.separate()
	w.takeGold()
	w.fight()
	w.hitRocks()
	w.rebound()
	w.punishIdleness()
	w.retire()
	w.refillEnergy()
	w.placeGold()
	w.tally()
}

func (w *world) tally() {
	left := 0
	for seat := range w.rabbits {
		w.scores[seat] = w.rabbits[seat].score
		if w.rabbits[seat].active {
			left++
		}
	}
	w.over = w.frame >= w.lastFrame || left < min(2, len(w.rabbits))
}

func (w *world) Settings() (rules, terrain jsonwire.Raw) { return w.rulesText, w.terrainText }

func (w *world) Playing(seat int) bool { return !w.over && w.rabbits[seat].active }

func (w *world) Fault(seat int) { w.rabbits[seat].faulted = true }

func (w *world) Standing() saiblo.Standing { return saiblo.Standing{Scores: w.scores, Over: w.over} }
