package rabbit

import "math"

// graze is the distance under which rounding, not movement, decides whether two shapes touch.
const graze = 1e-9

type vec struct{ x, y float64 }

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(k float64) vec { return vec{float64(a.x * k), float64(a.y * k)} }
func (a vec) dot(b vec) float64   { return float64(a.x*b.x) + float64(a.y*b.y) }
func (a vec) cross(b vec) float64 { return float64(a.x*b.y) - float64(a.y*b.x) }
func (a vec) squared() float64    { return a.dot(a) }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) quarterTurned() vec  { return vec{-a.y, a.x} }

// box is a turned rectangle.
type box struct {
	at vec
	// heading is a unit vector. half.x lies along it and half.y across.
	heading, half vec
}

func upright(at vec, width, height float64) box {
	return box{at: at, heading: vec{1, 0}, half: vec{width, height}.times(0.5)}
}

func (b box) radius() float64 { return b.half.length() }

// local expresses a vector along and across the box.
func (b *box) local(v vec) vec { return vec{b.heading.dot(v), b.heading.cross(v)} }

// reach is how far the box extends from its centre in the direction of a unit vector.
func (b *box) reach(axis vec) float64 {
	return float64(b.half.x*math.Abs(b.heading.dot(axis))) + float64(b.half.y*math.Abs(b.heading.cross(axis)))
}

// overlap returns the shortest push that would take b out of other. Its depth is negative if they are apart.
func (b *box) overlap(other *box) (depth float64, direction vec) {
	apart := b.at.minus(other.at)
	depth = math.Inf(1)
	for _, axis := range [...]vec{b.heading, b.heading.quarterTurned(), other.heading, other.heading.quarterTurned()} {
		along := apart.dot(axis)
		if d := b.reach(axis) + other.reach(axis) - math.Abs(along); d < depth {
			depth, direction = d, axis.times(math.Copysign(1, along))
		}
	}
	return depth, direction
}

// within reports whether the boxes are at most gap apart.
func (b *box) within(other *box, gap float64) bool {
	depth, _ := b.overlap(other)
	return depth >= 0 || depth >= -gap && (b.cornerWithin(other, gap) || other.cornerWithin(b, gap))
}

func (b *box) cornerWithin(other *box, gap float64) bool {
	along, across := b.heading.times(b.half.x), b.heading.quarterTurned().times(b.half.y)
	front, back := b.at.plus(along), b.at.minus(along)
	for _, corner := range [...]vec{front.plus(across), front.minus(across), back.plus(across), back.minus(across)} {
		p := other.local(corner.minus(other.at))
		if (vec{max(math.Abs(p.x)-other.half.x, 0), max(math.Abs(p.y)-other.half.y, 0)}).length() <= gap {
			return true
		}
	}
	return false
}

// polygon is convex.
type polygon struct {
	corners []vec
	edges   []edge
}

// edge is a line, with the polygon on the side where normal·p ≤ offset.
type edge struct {
	normal vec
	offset float64
}

// overlap returns the shortest push that would take the box out of the polygon. If they are apart, it returns some
// negative depth as soon as it can.
func (p *polygon) overlap(b *box) (depth float64, direction vec) {
	depth = math.Inf(1)
	for _, e := range p.edges {
		if d := e.offset - e.normal.dot(b.at) + b.reach(e.normal); d < depth {
			if d < -graze {
				return d, e.normal
			}
			depth, direction = d, e.normal
		}
	}
	low := b.local(p.corners[0].minus(b.at))
	high := low
	for _, corner := range p.corners[1:] {
		low, high = stretch(low, high, b.local(corner.minus(b.at)))
	}
	if d := b.half.x + high.x; d < depth {
		depth, direction = d, b.heading
	}
	if d := b.half.x - low.x; d < depth {
		depth, direction = d, b.heading.times(-1)
	}
	if d := b.half.y + high.y; d < depth {
		depth, direction = d, b.heading.quarterTurned()
	}
	if d := b.half.y - low.y; d < depth {
		depth, direction = d, b.heading.quarterTurned().times(-1)
	}
	return depth, direction
}

// stretch grows the rectangle from low to high to hold p.
func stretch(low, high, p vec) (vec, vec) {
	return vec{min(low.x, p.x), min(low.y, p.y)}, vec{max(high.x, p.x), max(high.y, p.y)}
}

// areaAndCentre returns a polygon's area, whose sign tells its winding, and its centre of area.
func areaAndCentre(corners []vec) (area float64, centre vec) {
	origin := corners[0]
	for i := 2; i < len(corners); i++ {
		a, b := corners[i-1].minus(origin), corners[i].minus(origin)
		triangle := float64(a.cross(b) / 2)
		area += triangle
		centre = centre.plus(a.plus(b).times(triangle))
	}
	return area, origin.plus(centre.times(1 / (3 * area)))
}
