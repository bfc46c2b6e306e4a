// Counts on the cells under a moving nib, a tile's row at a time.

#pragma once

#include <optional>

#include "geometry/capsule.h"
#include "paths/ink/coats.h"

namespace inkfield {

/// The cells that a round nib passes over on a short straight move. All is in samples.
struct Stamp {
  Segment segment;
  double radius = 0;
  /// If set, the cells that are under the nib both here and at the segment's start are left out.
  std::optional<Point> settled_since{};
};

/// Adds `change` to each cell, and returns the largest count that it leaves on one.
int add_under(const Stamp& stamp, int change, const SampleGrid& grid, CoatRaster& raster);

[[nodiscard]] int most_under(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster);
/// How often one pen has passed over each sample. A full count stays full, so it can only fall
/// short of the truth.
using PassRaster = TiledRaster<std::uint8_t>;

/// `change` is 1 or -1.
void add_under(const Stamp& stamp, int change, const SampleGrid& grid, PassRaster& raster);

[[nodiscard]] int zeros_under(const Stamp& stamp, const SampleGrid& grid, PassRaster& raster);

}  // namespace inkfield
