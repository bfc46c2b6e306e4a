// Cutting areas down: to a box after Sutherland and Hodgman (1974), and to another area by winding
// numbers.

#include <algorithm>

#include "geometry/rings.h"

namespace inkfield {
namespace {

/// The part of a ring where a coordinate, times `sign`, is at most `limit` times `sign`.
Polyline cut_at(const Polyline& ring, double Point::* axis, double limit, double sign) {
  const auto is_kept = [&](Point p) { return (p.*axis - limit) * sign <= 0; };
  Polyline kept;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const auto [from, to] = edge_of(ring, i);
    if (is_kept(from)) kept.push_back(from);
    if (is_kept(from) == is_kept(to)) continue;
    kept.push_back(mix(from, to, (limit - from.*axis) / (to.*axis - from.*axis)));
    kept.back().*axis = limit;
  }
  return kept;
}

}  // namespace

Rings cropped(Rings rings, const Box& box) {
  for (Polyline& ring : rings) {
    if (box.encloses(bounds(ring))) continue;
    for (const auto axis : {&Point::x, &Point::y})
      ring = cut_at(cut_at(ring, axis, box.low.*axis, -1), axis, box.high.*axis, 1);
    for (Point& p : ring) p = box.nearest(p);  // against rounding between very far points
  }
  std::erase_if(rings, [](const Polyline& ring) { return ring.size() < 3; });
  return rings;
}

Rings intersection(Rings a, const Rings& b, const Progress& progress) {
  if (a.empty()) return a;
  const Box box = bounds(a).grown(1);
  append(a, cropped(b, box));
  // A ring that runs the other way takes 1 from every winding number.
  a.push_back(corners_of(box.grown(1)));
  std::ranges::reverse(a.back());
  return filled(a, FillRule::positive, progress);
}

}  // namespace inkfield
