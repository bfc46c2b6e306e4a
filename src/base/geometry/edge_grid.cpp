#include "geometry/edge_grid.h"

#include <cmath>
#include <numeric>

namespace inkfield {

EdgeGrid::EdgeGrid(std::span<const Segment> edges, double margin) : margin_(margin) {
  double length_along_axes = 0;
  for (const auto& [from, to] : edges) {
    box_.include(from);
    box_.include(to);
    length_along_axes += std::abs(to.x - from.x) + std::abs(to.y - from.y);
  }
  box_ = box_.grown(2 * margin);
  const Point size = box_.size();
  const auto count = static_cast<double>(edges.size());
  const double cells_wanted = std::clamp(16 * count, 256.0, 2e6);
  constexpr double most_cells_for_an_edge = 32;  // on average; it bounds the memory
  side_ =
      std::max({std::sqrt(size.x * size.y / cells_wanted), std::max(size.x, size.y) / cells_wanted,
                4 * margin, length_along_axes / (most_cells_for_an_edge * count)});
  columns_ = static_cast<std::size_t>(size.x / side_) + 1;
  rows_ = static_cast<std::size_t>(size.y / side_) + 1;

  starts_.resize(cells() + 1);
  for (const Segment& edge : edges) each_cell(edge, [&](std::size_t cell) { ++starts_[cell]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (auto i = static_cast<std::uint32_t>(edges.size()); i-- > 0;)
    each_cell(edges[i], [&](std::size_t cell) { members_[--starts_[cell]] = i; });
}

Point EdgeGrid::middle_of(std::size_t cell) const {
  const std::size_t row = cell / columns_;
  return box_.low +
         Point{static_cast<double>(cell % columns_) + 0.5, static_cast<double>(row) + 0.5} * side_;
}

}  // namespace inkfield
