#pragma once

#include <cstddef>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

/// A growing set of points in a known box, for finding the distance to the nearest of them.
class PointBuckets {
 public:
  PointBuckets(const Box& box, std::size_t expected_points);

  void add(Point p);

  /// The squared distance from `p` to the nearest point. It is infinite while the set is empty.
  [[nodiscard]] double squared_distance_to(Point p) const;

 private:
  [[nodiscard]] std::size_t cell(double offset, std::size_t cells) const;

  Point low_;
  double cell_size_;
  std::size_t columns_;
  std::size_t rows_;
  std::vector<std::vector<Point>> buckets_;
};

}  // namespace inkfield
