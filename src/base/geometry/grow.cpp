// Offsetting by winding numbers, after Chen and McMains (2005).

#include <cmath>

#include "core/error.h"
#include "geometry/rings.h"
#include "geometry/thinner.h"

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

/// Rounding leaves tiny dents along an outline, and each would become a loop.
Rings smoothed(Rings area) {
  for (Polyline& ring : area) {
    Polyline kept{ring.front()};
    Thinner thinner(ring.front());
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (const auto segment = thinner.add(edge_of(ring, i).to, corner_tolerance_mm))
        kept.push_back(segment->to);
    }
    ring = std::move(kept);
  }
  std::erase_if(area, [](const Polyline& ring) { return ring.size() < 3; });
  return area;
}

/// No step is longer than all those before it together. They have closed the gaps that are narrower
/// than that, so each moved edge crosses few others.
Rings grown_in_steps(Rings area, double mm, const Progress& progress) {
  constexpr double first_step_mm = 0.02;
  for (double done = 0; done < std::abs(mm);) {
    const double rest = std::abs(mm) - done;
    const double step = std::max(first_step_mm, done);
    const bool is_last = rest < 1.5 * step;
    area =
        filled(Offsetter(smoothed(std::move(area)), std::copysign(is_last ? rest : step, mm)).moved,
               FillRule::positive, progress);
    done = is_last ? std::abs(mm) : done + step;
  }
  return area;
}

}  // namespace

Rings grown(const Rings& area, double mm, const Progress& progress) {
  if (std::abs(mm) < corner_tolerance_mm) return area;
  const Offsetter offset(area, mm);
  // On a ragged outline, the loops would cross by the million. A small step smooths most away.
  const bool is_ragged = offset.loops > 1000 && std::abs(mm) > 0.2;
  const Rings moved =
      is_ragged ? Offsetter(grown(area, mm / 4, progress), 0.75 * mm).moved : offset.moved;
  try {
    return filled(moved, FillRule::positive, progress);
  } catch (const InputError&) {
    // Steps round differently, so they are only for what cannot be drawn without them.
    return grown_in_steps(area, mm, progress);
  }
}

}  // namespace inkfield
