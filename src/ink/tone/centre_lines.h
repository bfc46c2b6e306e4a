#pragma once

#include <vector>

#include "image/grid.h"

namespace inkfield {

/// The middles of the dark lines in a drawing, each once. `darkness` runs from 0 to 1 over a box in
/// mm, and its paper may be grey or unevenly lit.
[[nodiscard]] std::vector<Polyline> centre_lines(const Grid& darkness, const Progress& progress);

}  // namespace inkfield
