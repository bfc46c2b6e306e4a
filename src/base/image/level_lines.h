#pragma once

#include <vector>

#include "image/grid.h"

namespace inkfield {

/// Marching squares: the lines along which a grid has the value `first`, and each `interval` above
/// that. They run clockwise round lower values. One that does not reach the grid's border ends
/// where it starts.
[[nodiscard]] std::vector<Polyline> level_lines(const Grid& grid, float first, double interval,
                                                const Progress& progress);

}  // namespace inkfield
