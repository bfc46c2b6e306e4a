#include "image/grid.h"

#include <cmath>
#include "core/maths.h"
#include "image/grid_kernel.h"

namespace inkfield {
namespace {

/// How one new cell is made of a stretch of old ones.
struct Blend {
  std::size_t first = 0;
  std::vector<float> weights{};
};

/// Blends along one axis. New cell i covers the old ones from `start + i * step` for `step`.
std::vector<Blend> blends_along(double start, double step, std::size_t count,
                                std::size_t old_count) {
  const double half = std::max(step, 1.0) / 2;  // averaging over one old cell is interpolating
  const auto end = static_cast<double>(old_count);
  std::vector<Blend> blends(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double middle = std::clamp(start + (static_cast<double>(i) + 0.5) * step, 0.0, end);
    const double from = std::max(middle - half, 0.0);
    const double to = std::min(middle + half, end);
    blends[i].first = static_cast<std::size_t>(from);
    for (std::size_t cell = blends[i].first; static_cast<double>(cell) < to; ++cell) {
      const auto edge = static_cast<double>(cell);
      blends[i].weights.push_back(
          static_cast<float>((std::min(edge + 1, to) - std::max(edge, from)) / (to - from)));
    }
  }
  return blends;
}

/// The index that stands at `place - margin` when a row of `count` is mirrored at both ends.
std::size_t mirrored(std::size_t place, std::size_t margin, std::size_t count) {
  const std::size_t phase = (place + (2 * count - 1) * margin) % (2 * count);
  return phase < count ? phase : 2 * count - 1 - phase;
}

Grid blurred_directly(const Grid& grid, Point deviation_cells, const Progress& progress) {
  const auto radius =
      static_cast<std::size_t>(std::ceil(3 * std::max(deviation_cells.x, deviation_cells.y)));
  const std::vector<float> across = gaussian_taps(deviation_cells.x, radius);
  const std::vector<float> down = gaussian_taps(deviation_cells.y, radius);
  Grid tall(grid.box, grid.columns, grid.rows + 2 * radius);
  in_parallel({0, tall.rows}, 32, progress.silent(), [&](Range rows) {
    std::vector<float> wide(grid.columns + 2 * radius);
    for (std::size_t y = rows.begin; y < rows.end; ++y) {
      const std::span<const float> row = grid.row(mirrored(y, radius, grid.rows));
      std::ranges::copy(row, &wide[radius]);
      for (std::size_t i = 0; i < radius; ++i) {
        for (const std::size_t x : {i, wide.size() - 1 - i})
          wide[x] = row[mirrored(x, radius, row.size())];
      }
      filter(wide.data(), 1, across, tall.row(y));
    }
  });
  Grid result(grid.box, grid.columns, grid.rows);
  each_in_parallel(grid.rows, 32, progress.silent(), [&](std::size_t y) {
    filter(tall.row(y).data(), grid.columns, down, result.row(y));
  });
  return result;
}

std::size_t cells_along(double side, double cell_size) {
  return static_cast<std::size_t>(std::max(1.0, std::round(side / cell_size)));
}

}  // namespace

Grid::Grid(const Box& area, std::size_t column_count, std::size_t row_count)
    : box(area),
      columns(column_count),
      rows(row_count),
      cells_per_unit{static_cast<double>(columns) / area.size().x,
                     static_cast<double>(rows) / area.size().y},
      values(columns * rows) {}

Grid zero_grid(const Box& box, double cell_size) {
  Grid grid(box, cells_along(box.size().x, cell_size), cells_along(box.size().y, cell_size));
  std::ranges::fill(grid.values, 0.0F);
  return grid;
}

Grid resampled(const Grid& source, const Box& box, std::size_t columns, std::size_t rows,
               const Progress& progress) {
  Grid grid(box, columns, rows);
  const Point start = box.low - source.box.low;
  const Point old = source.cells_per_unit;
  const auto across =
      blends_along(start.x * old.x, old.x / grid.cells_per_unit.x, columns, source.columns);
  const auto down = blends_along(start.y * old.y, old.y / grid.cells_per_unit.y, rows, source.rows);
  in_parallel({0, rows}, 32, progress.silent(), [&](Range part) {
    std::vector<float> line(source.columns);
    for (std::size_t y = part.begin; y < part.end; ++y) {
      filter(source.row(down[y].first).data(), source.columns, down[y].weights, line);
      const std::span<float> row = grid.row(y);
      for (std::size_t x = 0; x < columns; ++x) {
        float sum = 0;
        std::size_t from = across[x].first;
        for (const float weight : across[x].weights) sum += weight * line[from++];
        row[x] = sum;
      }
    }
  });
  return grid;
}

double mean_of(const Grid& grid) {
  double sum = 0;
  for (const float value : grid.values) sum += value;
  return sum / static_cast<double>(grid.values.size());
}

std::vector<float> gaussian_taps(double deviation, std::size_t radius) {
  std::vector<double> heights;
  double sum = 0;
  for (std::size_t i = 0; i <= 2 * radius; ++i) {
    const double away = (static_cast<double>(i) - static_cast<double>(radius)) / deviation;
    sum += heights.emplace_back(portable::exp(-away * away / 2));
  }
  std::vector<float> taps;
  taps.reserve(heights.size());
  for (const double height : heights) taps.push_back(static_cast<float>(height / sum));
  return taps;
}

Grid blurred(const Grid& grid, double deviation, const Progress& progress) {
  constexpr double most_cells = 8;  // a wider blur is as good on coarser cells, and far quicker
  const Point cells = grid.cells_per_unit * deviation;
  if (std::max(cells.x, cells.y) <= most_cells) return blurred_directly(grid, cells, progress);
  const Point size = grid.box.size();
  const Grid coarse = resampled(grid, grid.box, cells_along(size.x, deviation / 4),
                                cells_along(size.y, deviation / 4), progress);

  const Point coarse_cells = coarse.cells_per_unit * deviation;
  return resampled(
      blurred_directly(coarse,
                       {std::min(coarse_cells.x, most_cells), std::min(coarse_cells.y, most_cells)},
                       progress),
      grid.box, grid.columns, grid.rows, progress);
}

}  // namespace inkfield
