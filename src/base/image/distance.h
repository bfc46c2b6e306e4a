#pragma once

#include <vector>

#include "image/grid.h"

namespace inkfield {

/// How far each cell's middle is from the nearest of `lines`, to about a tenth of a cell. The cells
/// fill `box`, and are about `cell_size` across.
[[nodiscard]] Grid distances_to(const std::vector<Polyline>& lines, const Box& box,
                                double cell_size, const Progress& progress = no_progress);

}  // namespace inkfield
