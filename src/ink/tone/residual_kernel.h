#pragma once

#include <array>
#include <span>
#include "image/grid.h"
#include "tone/samples.h"

namespace inkfield {

/// A blur of the residual, from three cells before to three after.
using ResidualTaps = std::array<float, 7>;

/// A place in units of a grid's cells, kept far enough from the edges for a stamp. The grid's box
/// starts at the origin.
[[gnu::always_inline]] inline float cell_place(float at, float cells_per_nib, float cell_count) {
  const float place = at * cells_per_nib - 0.5F;
  const float above = place > 3 ? place : 3;
  return above < cell_count - 5 ? above : cell_count - 5;
}

/// Calls `visit(x, y, count)` with the middle of each group of samples.
[[gnu::always_inline]] inline void each_group(Samples samples, std::size_t group,
                                              const auto& visit) {
  for (std::size_t first = 0; first < samples.size(); first += group) {
    const std::size_t last = std::min(first + group, samples.size()) - 1;
    visit((samples.x[first] + samples.x[last]) / 2, (samples.y[first] + samples.y[last]) / 2,
          static_cast<float>(static_cast<int>(last + 1 - first)));
  }
}

/// Adds the grid's value at each sample to `values`.
void add_values(const Grid& grid, Samples samples, float* values);

/// Adds the grid's slope at each sample, for each nib of length, to `along_x` and `along_y`.
void add_slopes(const Grid& grid, Samples samples, float* along_x, float* along_y);

/// Some rows of a grid, whose box starts at the origin.
struct BandCells {
  float* values;
  const Grid* whole;
  Range rows;
};

/// Takes `cover` off the four cells round each sample that lies within the band. So many samples
/// as `group` count as one. No stretch may have over 128.
void take_ink(BandCells band, std::span<const Samples> ink, std::size_t group, float cover);

/// Adds `amount` to the grid at a place, as if it had been there before the blur.
void stamp(Grid& grid, const ResidualTaps& taps, float x, float y, float amount);

}  // namespace inkfield
