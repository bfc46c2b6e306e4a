#pragma once

#include <span>
#include "image/grid.h"
#include "tone/samples.h"

namespace inkfield {

/// The share of each cell of `cells` that round nibs of `radius` ink, with overlaps counted once.
/// The nib is drawn from each sample to the next if `are_lines`. The cells are three nibs wide.
[[nodiscard]] Grid coverage_of(std::span<const Samples> ink, bool are_lines, double radius,
                               const Grid& cells, const Progress& progress);

}  // namespace inkfield
