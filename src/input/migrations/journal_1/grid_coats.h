#pragma once

// The two estimates of coats that the grid limit works with. Both can fall short of the true count:
//   depth     in a square of the millimetre grid: the length of line in it times the pen's width
//   retraces  in a window 0.2 mm wide: the length of line in it over the length of one crossing
// Windows overlap, one round each node of a 0.1 mm grid, so that lines on top of each other share
// one wherever they lie. Their lengths are taken along x or y, whichever is longer, so that a
// crossing counts as one at any angle.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "drawing/drawing.h"
#include "geometry/shapes.h"
#include "geometry/tiled_raster.h"

namespace inkfield {

constexpr std::size_t cells_in_mm = 10;

/// The part of a stroke that lies in one cell of the fine grid.
struct Visit {
  std::size_t column = 0;
  std::size_t row = 0;
  double start_mm = 0;  // along the stroke
  double length_mm = 0;
  double retraces = 0;
};

/// Calls `visit` for each cell along a stroke, in order, but for segments that `skips` is true of.
/// That is told each one, and where along the stroke it starts.
void walk_cells(const Polyline& stroke, const auto& skips, const auto& visit) {
  constexpr double window_cells = 2;
  // A line at a round number would lie on a grid line, for rounding to tip to either side.
  constexpr Point off_the_grid{0.002, 0.002};
  double walked = 0;
  // A dot is short, but the pen comes down on it as on any line.
  const double weight =
      is_dot(stroke) ? std::max(1.0, window_cells / cells_in_mm / std::max(length(stroke), 1e-6))
                     : 1;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    const Point from = (stroke[i - 1] + off_the_grid) * cells_in_mm;
    const Point step = (stroke[i] - stroke[i - 1]) * cells_in_mm;
    const double mm = distance(stroke[i - 1], stroke[i]);
    if (skips(Segment{stroke[i - 1], stroke[i]}, walked)) {
      walked += mm;
      continue;
    }
    const double retraces = weight * std::max(std::abs(step.x), std::abs(step.y)) / window_cells;
    // Along each axis: the share of the segment between two grid lines, and that at the next one.
    const Point gap{1 / std::abs(step.x), 1 / std::abs(step.y)};
    const auto first_line = [](double at, double by) {
      return by == 0 ? infinity : ((by > 0 ? std::floor(at) + 1 : std::ceil(at) - 1) - at) / by;
    };
    Point next{first_line(from.x, step.x), first_line(from.y, step.y)};
    for (double done = 0; done < 1;) {
      const double until = std::min({next.x, next.y, 1.0});
      const Point middle = from + step * ((done + until) / 2);
      visit(Visit{static_cast<std::size_t>(static_cast<int>(middle.x)),
                  static_cast<std::size_t>(static_cast<int>(middle.y)), walked + mm * done,
                  mm * (until - done), retraces * (until - done)});
      next = {next.x + (next.x <= until ? gap.x : 0), next.y + (next.y <= until ? gap.y : 0)};
      done = until;
    }
    walked += mm;
  }
}

void walk_cells(const Polyline& stroke, const auto& visit) {
  walk_cells(stroke, [](Segment /*any*/, double /*start_mm*/) { return false; }, visit);
}

/// A number for each square of a page's millimetre grid.
class SquareMap {
 public:
  explicit SquareMap(Point page)
      : columns(static_cast<std::size_t>(page.x) + 2),
        values(columns * (static_cast<std::size_t>(page.y) + 2)) {}

  [[nodiscard]] std::size_t index(std::size_t fine_column, std::size_t fine_row) const {
    return fine_row / cells_in_mm * columns + fine_column / cells_in_mm;
  }

  std::size_t columns;
  std::vector<float> values;
};

/// Capped, or a single line of a very broad nib would be over the default limit.
inline double counted_width(const Pen& pen) { return std::min(pen.width, 8.0); }

inline double depth_of(const Visit& visit, const Pen& pen) {
  return visit.length_mm * counted_width(pen);
}

/// Retraces are added up in whole numbers, of which this many make one.
constexpr double one_retrace = 1024;
constexpr std::uint32_t fullest_load = (1U << 23U) - 1;

inline std::uint32_t load_of(const Visit& visit) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround is slow
  return static_cast<std::uint32_t>(visit.retraces * one_retrace + 0.5);
}

template <class Cell>
TiledRaster<Cell> fine_grid(Point page) {
  return {static_cast<std::size_t>(page.x * cells_in_mm) + 2,
          static_cast<std::size_t>(page.y * cells_in_mm) + 2};
}

struct Coats {
  SquareMap depth;
  TiledRaster<std::uint32_t> cell_loads;

  /// Calls `visit(column, row, load)` for each window whose load is over `least`.
  void each_window_over(std::uint32_t least, const auto& visit) const {
    cell_loads.each_square_sum_over(least,
                                    [&](std::size_t column, std::size_t row, std::uint32_t load) {
                                      visit(column, row, std::min(load, fullest_load));
                                    });
  }
};

[[nodiscard]] Coats measure_coats(const Drawing& drawing, const Progress& progress = no_progress);

}  // namespace inkfield
