#pragma once

#include <vector>

#include "image/grid.h"

namespace inkfield {

/// When a front that sets out from `starts` reaches each cell, by fast marching. `slowness` is the
/// time for a unit of length, above 0, on cells that are about square. There must be a start; those
/// outside the grid are moved to its edge.
[[nodiscard]] Grid arrival_times(const Grid& slowness, const std::vector<Polyline>& starts,
                                 const Progress& progress);

}  // namespace inkfield
