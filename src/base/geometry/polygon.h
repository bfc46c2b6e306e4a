#pragma once

#include <memory>
#include <vector>

#include "geometry/edge_grid.h"
#include "geometry/rings.h"

namespace inkfield {

/// An area with straight edges. A query costs time only for the edges that are near.
class Polygon {
 public:
  /// `rings` must be as `filled` returns them, and there must be at least one.
  explicit Polygon(Rings rings);

  [[nodiscard]] const Rings& rings() const { return rings_; }
  [[nodiscard]] const Box& box() const { return box_; }

  /// A point on the outline may count either way, but always counts the same.
  [[nodiscard]] bool contains(Point p) const;

  /// Sets `shares` to the places where `segment` meets the outline, from 0 to 1 and in order.
  void find_crossings(Segment segment, std::vector<double>& shares) const;

 private:
  /// Whether `p` is inside, by the edges that a ray to the left meets from `cell` on.
  [[nodiscard]] bool is_inside_from(Point p, std::size_t cell) const;

  Rings rings_;
  Box box_;
  std::vector<Segment> edges_;
  EdgeGrid grid_;
  std::vector<bool> is_inside_;  // for each cell that has no edge
};

using SharedPolygon = std::shared_ptr<const Polygon>;

/// Null if the area is empty.
[[nodiscard]] inline SharedPolygon polygon_of(Rings area) {
  return area.empty() ? nullptr : std::make_shared<Polygon>(std::move(area));
}

}  // namespace inkfield
