// Polygons the slow and obvious way, to check the quick ones against.

#pragma once

#include <vector>

#include "geometry/rings.h"

namespace inkfield {

/// How many times the rings wind clockwise round `p`, by adding up angles.
[[nodiscard]] int winding_of(const Rings& rings, Point p);
[[nodiscard]] bool is_plainly_inside(const Rings& rings, FillRule rule, Point p);
[[nodiscard]] double distance_to_edges(const Rings& rings, Point p);
/// Holes count against it.
[[nodiscard]] double area_within(const Rings& rings);

/// Points along strokes, at most `step` apart, their ends included.
[[nodiscard]] std::vector<Point> points_along(const std::vector<Polyline>& strokes, double step);

}  // namespace inkfield
