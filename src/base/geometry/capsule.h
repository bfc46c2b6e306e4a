// Which points of a sample grid a nib touches.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include "core/parallel.h"
#include "geometry/point.h"

namespace inkfield {

/// The whole numbers above `from`, up to `to`, that are below `count`.
[[gnu::always_inline]] inline Range samples_in(double from, double to, std::size_t count) {
  const auto after = [&](double at) {
    return static_cast<std::size_t>(
        static_cast<int>(std::clamp(at + 1, 0.0, static_cast<double>(count))));
  };
  return {after(from), std::max(after(from), after(to))};
}

/// Evenly spaced sample points over a box. Each stands for the square cell round it.
struct SampleGrid {
  Point low;     // mm
  double pitch;  // mm
  std::size_t columns;
  std::size_t rows;

  /// A place in units of the pitch, with sample points at whole numbers.
  [[nodiscard]] Point in_samples(Point mm) const {
    // Off centre in its cell, so that a line at a round number of mm does not graze a whole row.
    constexpr Point sample_in_cell{0.4142, 0.4142};
    return (mm - low) / pitch - sample_in_cell;
  }

  /// The column and row of the sample that is nearest to a place in samples.
  [[nodiscard]] std::pair<std::size_t, std::size_t> nearest(Point at) const {
    return {samples_in(at.x - 0.5, 0, columns - 1).begin,
            samples_in(at.y - 0.5, 0, rows - 1).begin};
  }
};

/// A grid whose cells cover all of a page.
inline SampleGrid grid_over(Point page, double pitch) {
  return {{},
          pitch,
          static_cast<std::size_t>(page.x / pitch) + 2,
          static_cast<std::size_t>(page.y / pitch) + 2};
}

/// The columns of a row that a disc holds. The disc is in samples.
[[gnu::always_inline]] inline Range columns_in(Disc disc, std::size_t row, const SampleGrid& grid) {
  const double down = static_cast<double>(row) - disc.center.y;
  const double half_squared = disc.radius * disc.radius - down * down;
  if (half_squared < 0) return {};
  const double half = std::sqrt(half_squared);
  return samples_in(disc.center.x - half, disc.center.x + half, grid.columns);
}

/// Calls `visit(row, columns)` for the samples that a round nib passes over on its way along a
/// segment. Both are in samples.
void each_row_of_capsule(Segment segment, double radius, const SampleGrid& grid,
                         const auto& visit) {
  Point top = segment.from;
  Point bottom = segment.to;
  if (top.y > bottom.y) std::swap(top, bottom);
  const Point along = bottom - top;
  const double size = length(along);
  const Point side = quarter_turn(along) * (size > 0 ? radius / size : 0);
  const double slope = along.y > 0 ? along.x / along.y : 0;
  const Range rows = samples_in(top.y - radius, bottom.y + radius, grid.rows);

  // Going down, each edge of the shape is the top's circle, then a straight side, then the bottom's
  // circle.
  const auto edge = [&](double y, Point start, double way) {
    if (y >= start.y && y < start.y + along.y) return start.x + slope * (y - start.y);
    const Point end = y < start.y ? top : bottom;
    return end.x + way * std::sqrt(std::max(0.0, radius * radius - (y - end.y) * (y - end.y)));
  };
  for (std::size_t row = rows.begin; row < rows.end; ++row) {
    const auto y = static_cast<double>(static_cast<int>(row));
    visit(row, samples_in(edge(y, top + side, -1), edge(y, top - side, 1), grid.columns));
  }
}

/// Calls `visit(part)` for what is left of `columns` on each side of `hole`.
void each_part_outside(Range columns, Range hole, const auto& visit) {
  if (hole.size() == 0) {
    visit(columns);
    return;
  }
  visit(intersection(columns, {0, hole.begin}));
  visit(intersection(columns, {hole.end, columns.end}));
}

}  // namespace inkfield
