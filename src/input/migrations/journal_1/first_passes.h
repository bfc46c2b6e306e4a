// The passes of the first release that have since been replaced. They must never change by a bit.

#pragma once

#include "drawing/drawing.h"

namespace inkfield {

[[nodiscard]] Drawing skip_inked_by_stamps(Drawing drawing, double lift_cost_mm,
                                           const Progress& progress);

/// It bounds only estimates of the coats.
[[nodiscard]] Drawing limit_coats_by_grid(Drawing drawing, int max_coats, const Progress& progress);

}  // namespace inkfield
