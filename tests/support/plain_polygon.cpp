#include "support/plain_polygon.h"

#include <cmath>
#include <numbers>

#include "support/scenes.h"

namespace inkfield {

int winding_of(const Rings& rings, Point p) {
  double turned = 0;
  for (const auto& [from, to] : edges_of(rings))
    turned += std::atan2(cross(from - p, to - p), dot(from - p, to - p));
  return static_cast<int>(std::lround(turned / (2 * std::numbers::pi)));
}

bool is_plainly_inside(const Rings& rings, FillRule rule, Point p) {
  const int winding = winding_of(rings, p);
  return rule == FillRule::evenodd ? winding % 2 != 0 : winding != 0;
}

double distance_to_edges(const Rings& rings, Point p) { return distance_to(p, closed(rings)); }

double area_within(const Rings& rings) {
  double twice = 0;
  for (const auto& [from, to] : edges_of(rings)) twice += cross(from, to);
  return twice / 2;
}

std::vector<Point> points_along(const std::vector<Polyline>& strokes, double step) {
  std::vector<Point> points;
  for (const Polyline& stroke : strokes) {
    points.push_back(stroke.front());
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      const int count = static_cast<int>(distance(stroke[i - 1], stroke[i]) / step) + 1;
      for (int k = 1; k <= count; ++k)
        points.push_back(mix(stroke[i - 1], stroke[i], 1.0 * k / count));
    }
  }
  return points;
}

}  // namespace inkfield
