#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.h"

namespace inkfield {

/// Finds, among many fixed segments, those that pass through or close by a square cell.
class EdgeGrid {
 public:
  /// `margin` is how close counts as through. There must be at least one edge.
  EdgeGrid(std::span<const Segment> edges, double margin);

  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t cells() const { return columns_ * rows_; }
  [[nodiscard]] std::size_t column_of(double x) const { return index(x - box_.low.x, columns_); }
  [[nodiscard]] std::size_t row_of(double y) const { return index(y - box_.low.y, rows_); }
  [[nodiscard]] Point middle_of(std::size_t cell) const;

  /// The indices of a cell's edges. Cells are counted row by row.
  [[nodiscard]] std::span<const std::uint32_t> edges_in(std::size_t cell) const {
    return std::span(members_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
  }

  /// Calls `visit(cell)` for each cell that `segment` passes through or close by.
  void each_cell(Segment segment, const auto& visit) const {
    const Box reach = bounds_of(segment).grown(margin_);
    if (!reach.meets(box_)) return;
    const Point step = segment.to - segment.from;
    const auto x_at = [&](double y) {
      return segment.from.x + step.x * std::clamp((y - segment.from.y) / step.y, 0.0, 1.0);
    };
    const std::size_t first_row = row_of(reach.low.y);
    const std::size_t last_row = row_of(reach.high.y);
    for (std::size_t row = first_row; row <= last_row; ++row) {
      double left = reach.low.x;
      double right = reach.high.x;
      if (first_row < last_row && step.y != 0) {
        const double top = box_.low.y + static_cast<double>(row) * side_;
        const double upper = x_at(top - margin_);
        const double lower = x_at(top + side_ + margin_);
        left = std::min(upper, lower) - margin_;
        right = std::max(upper, lower) + margin_;
      }
      for (std::size_t x = column_of(left), last = column_of(right); x <= last; ++x)
        visit(row * columns_ + x);
    }
  }

 private:
  [[nodiscard]] std::size_t index(double offset, std::size_t count) const {
    return static_cast<std::size_t>(
        static_cast<int>(std::clamp(offset / side_, 0.0, static_cast<double>(count - 1))));
  }

  Box box_;
  double margin_;
  double side_ = 1;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
  std::vector<std::uint32_t> starts_;  // of each cell's members, and then their end
  std::vector<std::uint32_t> members_;
};

}  // namespace inkfield
