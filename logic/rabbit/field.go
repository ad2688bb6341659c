package rabbit

import (
	"errors"
	"fmt"
	"math"

	"github.com/warren-judge/warren/proto/rabbitwire"
)

const (
	// skin is the gap that a push leaves, so that a rabbit at rest does not hit the same thing again.
	skin = 0.001
	// dent is how far a corner may lie outside the line of an edge, in a map that was drawn by hand and rounded.
	dent     = 0.05
	cellSide = 32
)

// field is a map made ready for collisions.
type field struct {
	size   vec
	pieces []piece
	// rockCentres has each rock's centre of area.
	rockCentres []vec
	// cells is a grid. Each cell lists the pieces that a rabbit can touch while its centre is in the cell.
	cells         [][]*piece
	columns, rows int
}

// piece is a convex part of a rock or of the border.
type piece struct {
	polygon
	isRock       bool
	shape, index int
}

func (p *piece) name() string {
	switch {
	case p == nil:
		return "the edge of the map"
	case p.isRock:
		return fmt.Sprintf("map.blocks[%d][%d]", p.shape, p.index)
	default:
		return fmt.Sprintf("map.borders[%d][%d]", p.shape, p.index)
	}
}

func newField(m rabbitwire.Map, rabbitRadius float64) (*field, error) {
	f := &field{size: vec{m.Width, m.Height}, columns: int(m.Width/cellSide) + 1, rows: int(m.Height/cellSide) + 1}
	for i, shape := range m.Borders {
		if _, err := f.addShape(shape, false, i); err != nil {
			return nil, err
		}
	}
	for i, shape := range m.Blocks {
		centre, err := f.addShape(shape, true, i)
		if err != nil {
			return nil, err
		}
		f.rockCentres = append(f.rockCentres, centre)
	}
	f.cells = make([][]*piece, f.columns*f.rows)
	crowds := make([]int, len(f.cells))
	for i := range f.pieces {
		if err := f.file(&f.pieces[i], rabbitRadius+1, crowds); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *field) addShape(shape rabbitwire.Shape, isRock bool, number int) (centre vec, err error) {
	total := 0.0
	for i, points := range shape {
		p := piece{isRock: isRock, shape: number, index: i}
		if p.polygon, err = newPolygon(points); err != nil {
			return centre, fmt.Errorf("%s: %w", p.name(), err)
		}
		f.pieces = append(f.pieces, p)
		area, middle := areaAndCentre(p.corners)
		total += math.Abs(area)
		centre = centre.plus(middle.times(math.Abs(area)))
	}
	return centre.times(1 / total), nil
}

func newPolygon(points rabbitwire.Piece) (polygon, error) {
	var p polygon
	for _, point := range points {
		p.corners = append(p.corners, vec{point.X, point.Y})
	}
	area, _ := areaAndCentre(p.corners)
	if math.Abs(area) < 1e-6 {
		return p, errors.New("the piece has no area: its corners are in line or out of order")
	}
	for i, from := range p.corners {
		side := p.corners[(i+1)%len(p.corners)].minus(from)
		if side.length() < graze {
			continue
		}
		normal := side.quarterTurned().times(math.Copysign(1/side.length(), -area))
		offset := normal.dot(from)
		for _, corner := range p.corners {
			offset = max(offset, normal.dot(corner))
		}
		if offset > normal.dot(from)+dent {
			return p, fmt.Errorf("the piece is not convex at its edge from (%g, %g); cut it into convex pieces", from.x, from.y)
		}
		p.edges = append(p.edges, edge{normal, offset})
	}
	return p, nil
}

// file lists the piece in every cell that comes within reach of it, and adds its corners to that cell's crowd.
func (f *field) file(p *piece, reach float64, crowds []int) error {
	low, high := p.corners[0], p.corners[0]
	for _, corner := range p.corners {
		low, high = stretch(low, high, corner)
	}
	firstColumn, firstRow := f.cellOf(low.minus(vec{reach, reach}))
	lastColumn, lastRow := f.cellOf(high.plus(vec{reach, reach}))
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			area := upright(vec{float64(column) + 0.5, float64(row) + 0.5}.times(cellSide), cellSide, cellSide)
			if !p.mayBeWithin(&area, reach) {
				continue
			}
			cell := row*f.columns + column
			if crowds[cell] += len(p.corners); crowds[cell] > maxCrowd {
				return fmt.Errorf("map: the pieces round (%g, %g) have more than %d corners", area.at.x, area.at.y, maxCrowd)
			}
			f.cells[cell] = append(f.cells[cell], p)
		}
	}
	return nil
}

func (p *polygon) mayBeWithin(b *box, gap float64) bool {
	for _, e := range p.edges {
		if e.normal.dot(b.at)-b.reach(e.normal)-e.offset > gap {
			return false
		}
	}
	return true
}

func (f *field) cellOf(p vec) (column, row int) {
	return min(max(int(p.x/cellSide), 0), f.columns-1), min(max(int(p.y/cellSide), 0), f.rows-1)
}

// intrusion is the push that takes a rabbit out of a piece or, where piece is nil, back onto the map.
type intrusion struct {
	depth     float64
	direction vec
	piece     *piece
}

// deepest returns a rabbit's deepest intrusion, or one of depth 0. To touch a rock is to intrude; the border may be touched.
func (f *field) deepest(b *box) intrusion {
	var worst intrusion
	if corner := b.half.x + b.half.y; b.at.x < corner || b.at.y < corner || b.at.x > f.size.x-corner || b.at.y > f.size.y-corner {
		worst = f.overhang(b)
	}
	column, row := f.cellOf(b.at)
	for _, p := range f.cells[row*f.columns+column] {
		depth, direction := p.overlap(b)
		if p.isRock && depth > -graze {
			depth += skin
		}
		if depth > graze && depth > worst.depth {
			worst = intrusion{depth, direction, p}
		}
	}
	return worst
}

func (f *field) overhang(b *box) (worst intrusion) {
	wide, tall := b.reach(vec{1, 0}), b.reach(vec{0, 1})
	for _, side := range [...]intrusion{
		{depth: wide - b.at.x, direction: vec{1, 0}},
		{depth: tall - b.at.y, direction: vec{0, 1}},
		{depth: b.at.x + wide - f.size.x, direction: vec{-1, 0}},
		{depth: b.at.y + tall - f.size.y, direction: vec{0, -1}},
	} {
		if side.depth > graze && side.depth > worst.depth {
			worst = side
		}
	}
	return worst
}
