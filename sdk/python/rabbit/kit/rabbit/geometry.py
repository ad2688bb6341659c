"""Points and shapes. The origin is at the top left and y grows downwards, so angles grow clockwise on screen."""

import math
from typing import List, NamedTuple


class Vec(NamedTuple):
    """A point or a vector, in pixels."""

    x: float
    y: float

    def __add__(self, other: "Vec") -> "Vec":  # type: ignore[override]
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Vec") -> "Vec":
        return Vec(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return Vec(self.x * factor, self.y * factor)

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return self * factor

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def distance_to(self, other: "Vec") -> float:
        return math.dist(self, other)

    def heading_to(self, other: "Vec") -> float:
        """The angle of a rabbit that stands here and faces the other point."""
        return math.atan2(other.y - self.y, other.x - self.x)

    def moved(self, heading: float, distance: float) -> "Vec":
        """The point that lies so far from this one along a heading."""
        return Vec(self.x + distance * math.cos(heading), self.y + distance * math.sin(heading))


def angle_between(start: float, end: float) -> float:
    """The shortest turn from one heading to another, from -pi to pi. Positive is to the right."""
    return math.remainder(end - start, math.tau)


class Shape:
    """A rock or a stretch of border, made of convex pieces. The circle of center and radius encloses it."""

    def __init__(self, pieces: List[List[Vec]]) -> None:
        self.pieces = pieces
        corners = [corner for piece in pieces for corner in piece]
        xs, ys = zip(*corners)
        self.center = Vec((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
        self.radius = max(self.center.distance_to(corner) for corner in corners)

    def distance_to(self, point: Vec) -> float:
        """How far the point is from the shape: 0 inside it."""
        return min(_distance_to_piece(piece, point) for piece in self.pieces)

    def is_near(self, point: Vec, margin: float) -> bool:
        """Whether the point is within the margin of the shape. It is quick for a point that is far away."""
        return math.dist(self.center, point) <= self.radius + margin and self.distance_to(point) <= margin


def _distance_to_piece(corners: List[Vec], point: Vec) -> float:
    nearest, left, right = math.inf, False, False
    x, y = point
    ax, ay = corners[-1]
    for bx, by in corners:
        ex, ey, px, py = bx - ax, by - ay, x - ax, y - ay
        side = ex * py - ey * px
        left, right = left or side < 0, right or side > 0
        along = min(1.0, max(0.0, (px * ex + py * ey) / (ex * ex + ey * ey or 1.0)))
        nearest = min(nearest, math.hypot(px - along * ex, py - along * ey))
        ax, ay = bx, by
    return nearest if left == right else 0.0
