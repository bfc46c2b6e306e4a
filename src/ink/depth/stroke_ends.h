// Where an engraving's strokes end.

#pragma once

#include <functional>
#include <optional>

#include "depth/outlines.h"
#include "geometry/edge_grid.h"

namespace inkfield {

class OutlineWalls {
 public:
  explicit OutlineWalls(const std::vector<SurfaceOutline>& outlines);

  /// The share of a segment that lies before the first wall, or more than 1 if it meets none.
  [[nodiscard]] double free_share(Segment segment) const;

 private:
  std::vector<Segment> edges_;
  std::optional<EdgeGrid> grid_;
};

/// Bends ends that nearly meet head on, as those of a ring do, until they touch. The strokes'
/// points are about a nib apart.
void close_gaps(std::vector<Polyline>& strokes, Point page, double nib_mm,
                const Progress& progress);

/// Cuts strokes at the walls and the canvas's edge, and draws on those parts that end just short of
/// a wall.
[[nodiscard]] std::vector<Polyline> ended_at_walls(
    const std::vector<Polyline>& strokes, const OutlineWalls& walls, const Canvas& canvas,
    double nib_mm, const std::function<bool(const Polyline&)>& is_kept, const Progress& progress);

}  // namespace inkfield
