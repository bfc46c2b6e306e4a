// A band is a ribbon or a circle on the page: an area that a pen is to fill. Lengths are in mm.

#pragma once

#include <cstddef>
#include <vector>

#include "geometry/rings.h"
#include "ribbon/style.h"

namespace inkfield {

struct SpinePoint {
  Point place;
  double width = 0;
  std::size_t pen = 0;
};

/// The middle of a ribbon, as its particle went. One point alone is a circle.
using Spine = std::vector<SpinePoint>;

/// A cut across a ribbon.
struct CrossSection {
  Point place;
  Point normal;     // a unit vector, to the right
  double left = 0;  // from the place to each edge
  double right = 0;
  double along = 0;
  std::size_t pen = 0;

  [[nodiscard]] Point left_edge() const { return place - normal * left; }
  [[nodiscard]] Point right_edge() const { return place + normal * right; }
};

/// One section alone is a circle.
using Band = std::vector<CrossSection>;

/// Sections under 1 mm apart, on a smooth curve through the spine.
[[nodiscard]] Band band_along(const Spine& spine);

/// A section, cut back on the inside of a bend so that it crosses no other nearby.
[[nodiscard]] CrossSection unfolded_at(const Band& band, std::size_t index);
/// All of them so, with no sudden change of width.
[[nodiscard]] Band unfolded(const Band& band);

[[nodiscard]] CrossSection section_at(const Band& band, double along);
[[nodiscard]] Band slice_of(const Band& band, double from, double to);
/// The ends are cut out of the ribbon's own length.
[[nodiscard]] Band with_ends(const Band& band, RibbonEnds ends);

/// Without a repeat of its first point. It may cross itself, where a ribbon loops.
[[nodiscard]] Polyline rim_of(const Band& band);

[[nodiscard]] double widest_of(const Band& band);

}  // namespace inkfield
