package rabbit

import (
	"math"

	"github.com/warren-judge/warren/proto/rabbitwire"
	"github.com/warren-judge/warren/saiblo/replay"
)

// lattice is a set of the points of a square grid.
type lattice struct {
	step, columns int
	points        []int32
}

func (l *lattice) at(point int32) vec {
	return vec{float64(int(point) % l.columns * l.step), float64(int(point) / l.columns * l.step)}
}

// reachableSpots floods the map from the starts with a rabbit's own body. Its steps are shorter than the body, so
// they cross no wall.
func (w *world) reachableSpots() lattice {
	step := int(w.rules.shortSide() / 3)
	spots := lattice{step: step, columns: int(w.field.size.x)/step + 2}
	seen := make([]bool, spots.columns*(int(w.field.size.y)/step+2))
	visit := func(point int32) {
		if seen[point] {
			return
		}
		seen[point] = true
		// A body on the grid's rim hangs over the map's edge, so the flood stays inside the grid.
		if body := w.rules.body(spots.at(point)); w.field.deepest(&body).depth == 0 {
			spots.points = append(spots.points, point)
		}
	}
	row := int32(spots.columns)
	for seat := range w.rabbits {
		at := w.rabbits[seat].at
		corner := int32(int(at.y)/step)*row + int32(int(at.x)/step)
		for _, point := range [...]int32{corner, corner + 1, corner + row, corner + row + 1} {
			visit(point)
		}
	}
	for i := 0; i < len(spots.points); i++ {
		for _, offset := range [...]int32{-1, 1, -row, row} {
			visit(spots.points[i] + offset)
		}
	}
	return spots
}

// placeGold draws spots until one is clear of every rabbit, and settles for the clearest on a cramped map.
func (w *world) placeGold() {
	const draws = 200
	since := w.frame - w.rules.GoldFirstFrame
	if since < 0 || since%w.rules.GoldFrames != 0 || len(w.goldSpots.points) == 0 {
		return
	}
	w.hasGold = true
	best := -1.0
	for draw := 0; draw < draws && best < w.rules.GoldClearance; draw++ {
		spot := w.goldSpots.at(w.goldSpots.points[w.random.IntN(len(w.goldSpots.points))])
		clearance := math.Inf(1)
		for seat := range w.rabbits {
			if r := &w.rabbits[seat]; r.active {
				clearance = min(clearance, r.at.minus(spot).length())
			}
		}
		if clearance > best {
			w.gold, best = spot, clearance
		}
	}
}

// takeGold gives the carrot to the nearest rabbit that touches it. In a dead heat they share it.
func (w *world) takeGold() {
	if !w.hasGold {
		return
	}
	carrot := upright(w.gold, w.rules.GoldWidth, w.rules.GoldHeight)
	var distances [maxSeats]float64
	nearest := math.Inf(1)
	for seat := range w.rabbits {
		r := &w.rabbits[seat]
		distances[seat] = math.Inf(1)
		if depth, _ := r.overlap(&carrot); r.active && depth > -graze {
			distances[seat] = r.at.minus(w.gold).length()
			nearest = min(nearest, distances[seat])
		}
	}
	for seat := range w.rabbits {
		if distances[seat] < nearest+graze {
			w.hasGold = false
			w.rabbits[seat].invincibleFor = w.rules.InvincibleFrames
			w.award(rabbitwire.EventGold, seat, replay.NoSeat, 0)
		}
	}
}
