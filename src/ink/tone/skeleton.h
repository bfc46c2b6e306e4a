#pragma once

#include <array>
#include <vector>

#include "image/grid.h"

namespace inkfield {

/// A stretch of a skeleton between two junctions or tips.
struct Bone {
  Polyline line;
  std::array<std::size_t, 2> joints{};  // at its start and its end
};

struct Skeleton {
  std::vector<Bone> bones;
  std::vector<double> radii;  // of the ink at each joint
};

/// Thins the cells that are above 0 to lines, and follows those.
[[nodiscard]] Skeleton skeleton_of(const Grid& ink, const Progress& progress);

}  // namespace inkfield
