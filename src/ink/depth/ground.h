// A terrain's heights where they lie in its scene, and the lines that are drawn on them.

#pragma once

#include "depth/height_map.h"
#include "depth/mesh.h"
#include "depth/settings.h"

namespace inkfield {

/// The width and depth of a terrain, about the origin. Unless it has a size, it fits within
/// the `room` of a canvas, or else covers all of that.
[[nodiscard]] Point ground_size(const Terrain& terrain, const Camera& camera, Point room,
                                bool covers, const Stream& random);

struct Ground {
  Point size;
  Grid heights;                     // mm; the outermost cells' middles lie on the ground's edges
  std::vector<std::uint8_t> known;  // for each cell; the others are holes
  Interval range;                   // of the heights
  // A height in the map's own unit is `zero_level + mm * units_per_mm`.
  double zero_level = 0;
  double units_per_mm = 1;
};

[[nodiscard]] Ground ground_of(const Terrain& terrain, Point size, double cell_mm,
                               const Stream& random, const Progress& progress);

[[nodiscard]] Mesh top_of(const Ground& ground);
/// Walls from its edges and holes down to its lowest height, so that nobody looks in under it.
[[nodiscard]] Mesh sides_of(const Ground& ground);

/// The same under lines that lie on it.
[[nodiscard]] Mesh curtains_under(const std::vector<SpaceLine>& lines, const Ground& ground);

/// Straight lines that face a camera at `azimuth`: so many, or else as lie `spacing` apart.
[[nodiscard]] std::vector<Polyline> ridge_lines(Point size, double azimuth,
                                                std::optional<int> count, double spacing);
/// Throws InputError past the limit of levels.
[[nodiscard]] std::vector<Polyline> contour_lines(const Ground& ground, const Terrain& terrain,
                                                  const Progress& progress);

/// The parts of a line that have ground under them, laid on it.
[[nodiscard]] std::vector<SpaceLine> draped(const Polyline& line, const Ground& ground,
                                            double steps_to_a_cell = 3);

}  // namespace inkfield
