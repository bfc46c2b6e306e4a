#pragma once

#include <cstdint>
#include <vector>

#include "core/progress.h"
#include "geometry/point.h"

namespace inkfield {

/// A Delaunay triangulation, as half-edges. Those of a triangle are three in a row.
struct Triangulation {
  using Index = std::uint32_t;
  static constexpr Index none = UINT32_MAX;
  /// The first points are the corners of a frame far round the others.
  static constexpr Index frame_points = 4;

  [[nodiscard]] static Index next(Index edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  [[nodiscard]] static Index previous(Index edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
  [[nodiscard]] Index end_of(Index edge) const { return starts[next(edge)]; }

  std::vector<Point> points;
  std::vector<Index> starts;  // the point that each half-edge leaves
  std::vector<Index> twins;   // the one that runs the other way; `none` on the frame
};

/// It is quick if each point is near the one before. A point that falls on an edge is left out.
[[nodiscard]] Triangulation triangulated(const std::vector<Point>& points,
                                         const Progress& progress);

}  // namespace inkfield
