#include "geometry/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace inkfield {

Polyline arc(Disc disc, double start_degrees, double sweep_degrees, double tolerance) {
  constexpr double most_chords = 10'000;  // enough for a circle of 100 m
  // A chord over the angle a strays by less than radius * a^2 / 8.
  const double widest_degrees =
      std::min(45.0, std::sqrt(8 * tolerance / disc.radius) * 180 / std::numbers::pi);
  const int chords = static_cast<int>(
      std::fmax(1, std::fmin(std::ceil(std::abs(sweep_degrees) / widest_degrees), most_chords)));
  Polyline points;
  for (int i = 0; i <= chords; ++i) {
    const double turned = std::fmod(sweep_degrees * i / chords, 360);
    points.push_back(disc.center + direction(start_degrees + turned) * disc.radius);
  }
  return points;
}

Polyline dot_at(Point p) {
  constexpr Point half{0.025, 0};  // two motor steps of an AxiDraw
  return {p - half, p + half};
}

bool is_speck(const Polyline& stroke) { return length(bounds(stroke).size()) < 0.005; }

bool is_dot(const Polyline& stroke) {
  constexpr double furthest_mm = 0.06;
  return std::ranges::all_of(stroke,
                             [&](Point p) { return distance(p, stroke.front()) <= furthest_mm; });
}

}  // namespace inkfield
