#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>
#include "core/parallel.h"
#include "core/progress.h"
#include "core/raw_list.h"
#include "geometry/point.h"

namespace inkfield {

/// Numbers at the middles of equal cells that together fill a box.
struct Grid {
  Grid() = default;
  /// The values start out unset.
  Grid(const Box& area, std::size_t column_count, std::size_t row_count);

  [[nodiscard]] std::span<float> row(std::size_t y) { return {&values[y * columns], columns}; }
  [[nodiscard]] std::span<const float> row(std::size_t y) const {
    return {&values[y * columns], columns};
  }

  [[nodiscard]] Point cell_size() const { return {1 / cells_per_unit.x, 1 / cells_per_unit.y}; }
  [[nodiscard]] Point middle_of(std::size_t column, std::size_t row) const {
    return box.low + Point{(static_cast<double>(column) + 0.5) / cells_per_unit.x,
                           (static_cast<double>(row) + 0.5) / cells_per_unit.y};
  }

  /// The value at any place: bilinear between the middles, and constant beyond the outer ones.
  [[nodiscard]] float at(Point p) const {
    const double x = std::clamp((p.x - box.low.x) * cells_per_unit.x - 0.5, 0.0,
                                static_cast<double>(columns - 1));
    const double y =
        std::clamp((p.y - box.low.y) * cells_per_unit.y - 0.5, 0.0, static_cast<double>(rows - 1));
    const auto left = static_cast<std::size_t>(static_cast<int>(x));
    const auto top = static_cast<std::size_t>(static_cast<int>(y));
    const auto across = static_cast<float>(x - static_cast<int>(x));
    const auto down = static_cast<float>(y - static_cast<int>(y));
    const std::size_t right = std::min(left + 1, columns - 1);
    const auto between = [&](std::span<const float> line) {
      return line[left] + across * (line[right] - line[left]);
    };
    const float upper = between(row(top));
    return upper + down * (between(row(std::min(top + 1, rows - 1))) - upper);
  }

  Box box;
  std::size_t columns = 0;
  std::size_t rows = 0;
  Point cells_per_unit;
  RawList<float> values;
};

/// A grid of zeros over `box`, with cells of about `cell_size`.
[[nodiscard]] Grid zero_grid(const Box& box, double cell_size);

/// Sets each cell to `value(column, row)`, on several threads.
void fill_cells(Grid& grid, const Progress& progress, const auto& value) {
  each_in_parallel(grid.rows, 16, progress.silent(), [&](std::size_t y) {
    const std::span<float> row = grid.row(y);
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = value(x, y);
  });
}

/// A grid with the cells of `like`, each set to `value(column, row)`.
[[nodiscard]] Grid grid_like(const Grid& like, const Progress& progress, const auto& value) {
  Grid grid(like.box, like.columns, like.rows);
  fill_cells(grid, progress, value);
  return grid;
}

/// `source` on other cells. It averages where they are larger, and interpolates where they are
/// smaller.
[[nodiscard]] Grid resampled(const Grid& source, const Box& box, std::size_t columns,
                             std::size_t rows, const Progress& progress = no_progress);

[[nodiscard]] double mean_of(const Grid& grid);

/// The weights of a Gaussian, from `-radius` to `radius`. They add up to 1.
[[nodiscard]] std::vector<float> gaussian_taps(double deviation, std::size_t radius);

/// A Gaussian blur, mirrored at the edges. `deviation` is in the box's units.
[[nodiscard]] Grid blurred(const Grid& grid, double deviation,
                           const Progress& progress = no_progress);

}  // namespace inkfield
