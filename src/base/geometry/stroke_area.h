#pragma once

#include <cstdint>

#include "geometry/rings.h"
#include "geometry/tracer.h"

namespace inkfield {

enum class LineCap : std::uint8_t { butt, round, square };
enum class LineJoin : std::uint8_t { miter, round, bevel };

struct StrokeStyle {
  double width = 1;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  double miter_limit = 4;
};

/// Rings that fill, by the nonzero rule, what a stroke along `lines` paints. The lines are on the
/// page, and the width is in units that `to_page` takes there.
[[nodiscard]] Rings stroke_area(const std::vector<Polyline>& lines, const StrokeStyle& style,
                                const Transform& to_page, const Progress& progress);

}  // namespace inkfield
