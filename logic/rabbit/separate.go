package rabbit

import "slices"

const (
	// pushRounds is enough for a rabbit to settle in a corner or in a queue of four.
	pushRounds = 16
	// slack is the overlap that may be left after the last round.
	slack = 0.25
)

// bump is two rabbits that met in this frame, a being the lower seat.
type bump struct {
	a, b int
	// depth is their overlap when they were first found.
	depth float64
	// stakes are what a and b put up.
	stakes [2]int
}

// rockSet holds the numbers of a few rocks. A rabbit that is squeezed between more feels only the first ones.
type rockSet struct {
	numbers [8]int
	count   int
}

func (s *rockSet) list() []int { return s.numbers[:s.count] }

func (s *rockSet) add(rock int) {
	if s.count < len(s.numbers) && !slices.Contains(s.list(), rock) {
		s.numbers[s.count] = rock
		s.count++
	}
}

// separate pushes the rabbits out of the map's pieces and out of each other, and notes who met what.
func (w *world) separate() {
	w.bumpCount = 0
	settled := w.settle()
	if !settled && w.undoTurns() {
		settled = w.settle()
	}
	w.undoJams(!settled)
	w.notePartings()
}

// settle pushes in rounds, and reports whether that freed every rabbit.
func (w *world) settle() bool {
	var unsettled [maxSeats]bool
	for seat := range w.rabbits {
		unsettled[seat] = w.rabbits[seat].active
	}
	for round := 0; round < pushRounds && unsettled != [maxSeats]bool{}; round++ {
		for seat := range w.rabbits {
			unsettled[seat] = unsettled[seat] && w.pushOffMap(&w.rabbits[seat])
		}
		w.pushApart(&unsettled)
	}
	return unsettled == [maxSeats]bool{}
}

// pushOffMap undoes the deepest intrusion only. The shallower ones are often at seams between pieces, and go with it.
func (w *world) pushOffMap(r *rabbit) (pushed bool) {
	hit := w.field.deepest(&r.box)
	if hit.depth == 0 {
		return false
	}
	r.at = r.at.plus(hit.direction.times(hit.depth))
	if hit.piece != nil && hit.piece.isRock {
		r.rocks.add(hit.piece.shape)
	}
	return true
}

// pushApart measures every pair before it moves any rabbit, so that the order of seats does not matter.
func (w *world) pushApart(unsettled *[maxSeats]bool) {
	var pushes [maxSeats]vec
	for b := range w.rabbits {
		for a := range b {
			if !w.near(a, b) {
				continue
			}
			depth, direction := w.rabbits[a].overlap(&w.rabbits[b].box)
			if depth <= -graze {
				continue
			}
			push := direction.times((depth + skin) / 2)
			pushes[a], pushes[b] = pushes[a].plus(push), pushes[b].minus(push)
			unsettled[a], unsettled[b] = true, true
			if !w.inTouch[a][b] {
				w.inTouch[a][b] = true
				w.bumps[w.bumpCount] = bump{a: a, b: b, depth: depth}
				w.bumpCount++
			}
		}
	}
	for seat := range w.rabbits {
		w.rabbits[seat].at = w.rabbits[seat].at.plus(pushes[seat])
	}
}

// near reports whether two rabbits are in play and close enough to touch at some angle.
func (w *world) near(a, b int) bool {
	one, other := &w.rabbits[a], &w.rabbits[b]
	return one.at.minus(other.at).squared() <= 4.001*one.half.squared() && one.active && other.active
}

// undoTurns lets a rabbit that has no room to turn drive straight on instead.
func (w *world) undoTurns() (undone bool) {
	jammed := w.jams()
	for seat := range w.rabbits {
		if r := &w.rabbits[seat]; jammed[seat] && r.angle != r.before.angle {
			r.pose = r.before
			r.drive(&w.rules)
			r.moved, r.at = r.velocity, r.at.plus(r.velocity)
			undone = true
		}
	}
	return undone
}

// undoJams sends a rabbit that pushing could not free, or pushed too far, back to where it was, and then any that
// it overlaps there. At worst all go back, to a frame that was sound.
func (w *world) undoJams(unsettled bool) {
	limit := w.rules.longestMove()
	for again := true; again; {
		var jammed [maxSeats]bool
		if unsettled {
			jammed = w.jams()
		}
		again = false
		for seat := range w.rabbits {
			r := &w.rabbits[seat]
			if (jammed[seat] || r.at.minus(r.before.at).squared() > limit*limit) && r.pose != r.before {
				r.pose = r.before
				if !r.rebounding {
					r.drive(&w.rules)
				}
				again, unsettled = true, true
			}
		}
	}
}

// jams marks the rabbits that overlap something by more than the slack.
func (w *world) jams() (jammed [maxSeats]bool) {
	for b := range w.rabbits {
		jammed[b] = w.field.deepest(&w.rabbits[b].box).depth > slack
		for a := range b {
			if depth, _ := w.rabbits[a].overlap(&w.rabbits[b].box); depth > slack && w.near(a, b) {
				jammed[a], jammed[b] = true, true
			}
		}
	}
	return jammed
}

func (w *world) notePartings() {
	for b := range w.rabbits {
		for a := range b {
			if w.inTouch[a][b] {
				w.inTouch[a][b] = w.rabbits[a].within(&w.rabbits[b].box, w.rules.ReleaseGap)
			}
		}
	}
}
