#pragma once

#include <vector>

#include "image/grid.h"

namespace inkfield {

/// Long lines along a picture's thin dark features, and along the dark side of its edges.
/// `darkness` runs from 0 to 1 over a box in mm. `welcome` has the same box, and is 1 where lines
/// may go and 0 where they may not.
[[nodiscard]] std::vector<Polyline> outlines_of(const Grid& darkness, const Grid& welcome,
                                                double nib_mm, double readiness,
                                                const Progress& progress);

/// The share of each of a grid's cells that some lines ink, if none lies on another.
[[nodiscard]] Grid shares_inked_by(const std::vector<Polyline>& lines, const Grid& cells,
                                   double nib_mm, const Progress& progress);

/// A target less the ink of some lines, which is taken from their sides too.
[[nodiscard]] Grid target_left_by(const std::vector<Polyline>& lines, const Grid& target,
                                  double nib_mm, const Progress& progress);

}  // namespace inkfield
