#pragma once

#include <vector>

#include "depth/surfaces.h"

namespace inkfield {

/// What one cell of the page shows.
struct SurfacePoint {
  std::size_t cell = 0;
  std::uint32_t face = 0;
  Point3 place;
  Point3 normal;  // smoothed over the faces round it, and on the side that is seen
};

/// The points of the engraved surfaces at the middles of a grid's cells, in the cells' order.
[[nodiscard]] std::vector<SurfacePoint> surface_points(const SeenSurfaces& view, const Grid& cells,
                                                       const Progress& progress);

/// How bright each is, from 0 to 1. `light` holds no distributions, and `azimuth` is the camera's.
[[nodiscard]] std::vector<double> brightness_of(const std::vector<SurfacePoint>& points,
                                                const SeenSurfaces& view, const Light& light,
                                                double azimuth, const Progress& progress);

}  // namespace inkfield
