#pragma once

#include <optional>
#include <vector>

#include "geometry/edge_grid.h"
#include "geometry/point.h"

namespace inkfield {

/// Tells the strokes that lie on a layer's `lettering`. Passes join, move and cut strokes, so
/// lettering is known by where it lies.
class LetteringFinder {
 public:
  /// The strokes may have been moved by up to `moved_mm`.
  explicit LetteringFinder(const std::vector<Polyline>& lettering, double moved_mm = 0);

  /// Whether most of a stroke lies on lettering. A crumb that only crosses or touches it does not.
  [[nodiscard]] bool holds(const Polyline& stroke) const;

 private:
  [[nodiscard]] bool is_near(const EdgeGrid& grid, Point p) const;

  double tolerance_mm_;
  std::vector<Segment> edges_;
  std::optional<EdgeGrid> grid_;
};

}  // namespace inkfield
