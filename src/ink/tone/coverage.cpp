#include "tone/coverage.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include "geometry/capsule.h"
#include "tone/bands.h"

namespace inkfield {
namespace {

constexpr std::size_t points_in_nib = 4;
constexpr std::size_t points_in_cell = 3 * points_in_nib;

/// Sets the points that a stretch inks to 1.
void ink_points(Samples stretch, bool is_line, double radius, const SampleGrid& grid,
                std::uint8_t* points) {
  constexpr std::size_t chord = 3;  // samples; a line bends too little within that to matter
  const auto draw = [&](std::size_t from, std::size_t to) {
    each_row_of_capsule({grid.in_samples(stretch[from]), grid.in_samples(stretch[to])},
                        radius * points_in_nib, grid, [&](std::size_t row, Range columns) {
                          std::memset(points + row * grid.columns + columns.begin, 1,
                                      columns.size());
                        });
  };
  if (is_line) {
    for (std::size_t i = 0; i + 1 < stretch.size(); i += chord)
      draw(i, std::min(i + chord, stretch.size() - 1));
  } else {
    for (std::size_t i = 0; i < stretch.size(); ++i) draw(i, i);
  }
}

void count_points(const std::uint8_t* points, std::span<float> shares) {
  std::vector<std::uint8_t> sums(shares.size() * points_in_cell);
  for (std::size_t row = 0; row < points_in_cell; ++row, points += sums.size())
    std::transform(sums.begin(), sums.end(), points, sums.begin(), std::plus<>());
  for (std::size_t x = 0; x < shares.size(); ++x) {
    const std::uint8_t* const first = &sums[x * points_in_cell];
    shares[x] = static_cast<float>(std::accumulate(first, first + points_in_cell, 0)) /
                (points_in_cell * points_in_cell);
  }
}

}  // namespace

Grid coverage_of(std::span<const Samples> ink, bool are_lines, double radius, const Grid& cells,
                 const Progress& progress) {
  constexpr std::size_t band_rows = band_nibs * points_in_nib / points_in_cell;
  const auto bands =
      by_band(ink, cells.box.high.y, static_cast<float>(radius) + 1, are_lines ? 1 : 0, progress);
  Grid coverage(cells.box, cells.columns, cells.rows);
  each_in_parallel(bands.size(), 1, progress.silent(), [&](std::size_t band) {
    const SampleGrid grid{{0, static_cast<double>(band * band_nibs)},
                          1.0 / points_in_nib,
                          cells.columns * points_in_cell,
                          band_rows * points_in_cell};
    thread_local std::vector<std::uint8_t> points;
    points.assign(grid.columns * grid.rows, 0);
    for (const Samples& stretch : bands[band])
      ink_points(stretch, are_lines, radius, grid, points.data());
    for (std::size_t row = 0; row < std::min(band_rows, cells.rows - band * band_rows); ++row)
      count_points(&points[row * points_in_cell * grid.columns],
                   coverage.row(band * band_rows + row));
  });
  return coverage;
}

}  // namespace inkfield
