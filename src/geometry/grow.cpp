// Offsetting by winding numbers, after Chen and McMains (2005).

#include <cmath>

#include "geometry/rings.h"

namespace inkfield {
namespace {

constexpr double corner_tolerance_mm = 0.001;

/// Moves each ring sideways, without a care for the loops that this makes.
class Offsetter {
 public:
  Offsetter(const Rings& area, double mm) : mm_(mm) {
    for (const Polyline& ring : area) {
      moved.emplace_back();
      for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++)
        add_corner(edge_of(ring, before), edge_of(ring, i));
    }
  }

  Rings moved;
  std::size_t loops = 0;

 private:
  void add_corner(Segment in, Segment out) {
    const Point corner = in.to;
    const Point first = outward_from(in);
    const Point second = outward_from(out);
    const double overlap = 1 + dot(first, second);  // 2 on a straight, 0 at a hairpin
    const double opening = cross(first, second) * mm_;
    const double room = std::min(distance(in.from, corner), distance(corner, out.to)) / 2;
    Polyline& ring = moved.back();
    if (opening >= 0 ? is_flat(overlap) : -opening <= room * overlap) {
      ring.push_back(corner + (first + second) * (mm_ / overlap));
      return;
    }
    ring.push_back(corner + first * mm_);
    if (opening >= 0) {
      add_arc(corner, first, second);
    } else {
      ring.push_back(corner);  // a loop through the corner never winds the wrong way round ink
      ++loops;
    }
    ring.push_back(corner + second * mm_);
  }

  [[nodiscard]] bool is_flat(double overlap) const {
    return std::abs(mm_) * (1 - std::sqrt(std::max(overlap, 0.0) / 2)) <
           std::min(corner_tolerance_mm, std::abs(mm_) / 10);
  }

  void add_arc(Point corner, Point first, Point second) {
    if (is_flat(1 + dot(first, second))) return;
    const Point middle = unit(quarter_turn(first - second) * mm_);
    add_arc(corner, first, middle);
    moved.back().push_back(corner + middle * mm_);
    add_arc(corner, middle, second);
  }

  double mm_;
};

}  // namespace

Rings grown(const Rings& area, double mm, const Progress& progress) {
  if (std::abs(mm) < corner_tolerance_mm) return area;
  const Offsetter offset(area, mm);
  // On a ragged outline, the loops would cross by the million. A small step smooths most away.
  const bool is_ragged = offset.loops > 1000 && std::abs(mm) > 0.2;
  return filled(
      is_ragged ? Offsetter(grown(area, mm / 4, progress), 0.75 * mm).moved : offset.moved,
      FillRule::positive, progress);
}

}  // namespace inkfield
