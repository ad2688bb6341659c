package rabbit

import "math"

// Distance is the length of the line between two points.
func Distance(a, b Point) float64 { return math.Sqrt((a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y)) }

// Ahead returns the point at a distance from another, in the direction of an angle.
func Ahead(from Point, angle, distance float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{X: from.X + cos*distance, Y: from.Y + sin*distance}
}

// AngleTo is how far the rabbit must turn to face a point: up to π to the right, or down to -π to the left.
func AngleTo(r Rabbit, target Point) float64 {
	return math.Remainder(math.Atan2(target.Y-r.Position.Y, target.X-r.Position.X)-r.Angle, 2*math.Pi)
}

// Clearance is the distance from a point to the nearest of some shapes, such as Map.Blocks. Inside one it is 0.
func Clearance(p Point, shapes []Shape) float64 {
	nearest := math.Inf(1)
	for _, shape := range shapes {
		for _, piece := range shape {
			nearest = min(nearest, DistanceToPiece(p, piece))
		}
	}
	return nearest
}

// DistanceToPiece is the distance from a point to a convex piece. Inside it is 0.
func DistanceToPiece(p Point, piece Piece) float64 {
	nearest := math.Inf(1)
	leftOfAnEdge, rightOfAnEdge := false, false
	from := piece[len(piece)-1]
	for _, to := range piece {
		edgeX, edgeY, x, y := to.X-from.X, to.Y-from.Y, p.X-from.X, p.Y-from.Y
		side := edgeX*y - edgeY*x
		leftOfAnEdge, rightOfAnEdge = leftOfAnEdge || side < 0, rightOfAnEdge || side > 0
		if along := edgeX*x + edgeY*y; along > 0 {
			share := min(along/(edgeX*edgeX+edgeY*edgeY), 1)
			x, y = x-share*edgeX, y-share*edgeY
		}
		nearest, from = min(nearest, x*x+y*y), to
	}
	if leftOfAnEdge != rightOfAnEdge {
		return 0
	}
	return math.Sqrt(nearest)
}
