#pragma once

#include <vector>

#include "geometry/tracer.h"

namespace inkfield {

struct DashPattern {
  std::vector<double> lengths;  // of dashes and gaps in turn; an even count, with a sum above 0
  double offset = 0;            // how far into the pattern each line starts
  bool has_dots = false;        // a dash of no length is kept, as two equal points
  Transform to_units{};         // from the lines' coordinates to those that the lengths are in
};

/// A line's length once `transform` has moved it.
[[nodiscard]] double length_under(const Transform& transform, const Polyline& line);

/// No fewer than the dashes that `dashed` gives. It takes no memory.
[[nodiscard]] double most_dashes(const std::vector<Polyline>& lines, const DashPattern& pattern);

[[nodiscard]] std::vector<Polyline> dashed(const std::vector<Polyline>& lines,
                                           const DashPattern& pattern, const Progress& progress);

}  // namespace inkfield
