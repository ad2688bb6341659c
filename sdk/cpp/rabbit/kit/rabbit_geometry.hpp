// Points and shapes. The origin is at the top left and y grows downwards, so angles grow clockwise on screen.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace rabbit {

inline constexpr double pi = 3.14159265358979323846;

// A point or a vector, in pixels.
struct Vec {
    double x = 0, y = 0;

    Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
    Vec operator*(double factor) const { return {x * factor, y * factor}; }
    double length() const { return std::sqrt(x * x + y * y); }
    double distance_to(Vec other) const { return (other - *this).length(); }
    // The angle of a rabbit that stands here and faces the other point.
    double heading_to(Vec other) const { return std::atan2(other.y - y, other.x - x); }
    // The point that lies so far from this one along a heading.
    Vec moved(double heading, double distance) const {
        return {x + distance * std::cos(heading), y + distance * std::sin(heading)};
    }
};

// The shortest turn from one heading to another, from -pi to pi. Positive is to the right.
inline double angle_between(double start, double end) { return std::remainder(end - start, 2 * pi); }

// A rock or a stretch of border, made of convex pieces. The circle of center and radius encloses it.
struct Shape {
    std::vector<std::vector<Vec>> pieces;
    Vec center;
    double radius = 0;

    explicit Shape(std::vector<std::vector<Vec>> convex_pieces) : pieces(std::move(convex_pieces)) {
        Vec low{HUGE_VAL, HUGE_VAL}, high{-HUGE_VAL, -HUGE_VAL};
        for (const auto& piece : pieces) {
            for (const Vec corner : piece) {
                low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
                high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
            }
        }
        center = (low + high) * 0.5;
        for (const auto& piece : pieces) {
            for (const Vec corner : piece) radius = std::max(radius, center.distance_to(corner));
        }
    }

    // How far the point is from the shape: 0 inside it.
    double distance_to(Vec point) const {
        double nearest = HUGE_VAL;
        for (const auto& piece : pieces) {
            bool left = false, right = false;
            for (std::size_t i = 0; i < piece.size(); ++i) {
                const Vec edge = piece[(i + 1) % piece.size()] - piece[i], offset = point - piece[i];
                const double side = edge.x * offset.y - edge.y * offset.x, square = edge.x * edge.x + edge.y * edge.y;
                left = left || side < 0;
                right = right || side > 0;
                const double along = square > 0 ? (offset.x * edge.x + offset.y * edge.y) / square : 0;
                nearest = std::min(nearest, offset.distance_to(edge * std::clamp(along, 0.0, 1.0)));
            }
            if (left != right) return 0;
        }
        return nearest;
    }

    // Whether the point is within the margin of the shape. It is quick for a point that is far away.
    bool is_near(Vec point, double margin) const {
        return center.distance_to(point) <= radius + margin && distance_to(point) <= margin;
    }
};

}  // namespace rabbit
