// Counts on the cells under a moving nib, a tile's row at a time.

#pragma once

#include <optional>

#include "geometry/capsule.h"
#include "paths/coats.h"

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
[[nodiscard]] bool has_zero_under(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster);

}  // namespace inkfield
