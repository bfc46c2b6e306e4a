#pragma once

#include <vector>

#include "depth/surfaces.h"

namespace inkfield {

struct SurfaceOutline {
  Polyline line;
  std::size_t part = 0;  // the nearer one
};

/// The visible silhouettes and creases, and the lines where solids meet. Any two that are
/// `cell_mm` apart are both found, and each lies within a few thousandths of a mm of its place.
[[nodiscard]] std::vector<SurfaceOutline> surface_outlines(const SeenSurfaces& view, double cell_mm,
                                                           const Progress& progress);

}  // namespace inkfield
