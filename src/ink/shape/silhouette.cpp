#include "shape/silhouette.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "geometry/thinner.h"
#include "image/distance.h"

namespace inkfield {
namespace {

constexpr double silhouette_tolerance_mm = 0.01;

/// Marching squares: the rings round the cells whose values are below `level`. None of those may
/// lie on the grid's border.
class LevelTracer {
 public:
  LevelTracer(const Grid& grid, float level, const Progress& progress)
      : grid_(&grid), level_(level) {
    for (std::size_t y = 0; y + 1 < grid.rows; ++y) {
      progress.check();
      for (std::size_t x = 0; x + 1 < grid.columns; ++x) add_square(y * grid.columns + x);
    }
    std::ranges::sort(steps_, progress.less());
  }

  [[nodiscard]] Rings rings(const Progress& progress) const {
    Rings all;
    std::vector<bool> is_used(steps_.size());
    for (std::size_t start = 0; start < steps_.size(); ++start) {
      if (is_used[start]) continue;
      Thinner thinner(point_on(steps_[start].first));
      Polyline& ring = all.emplace_back(1, thinner.tip());
      for (std::size_t i = start; !is_used[i]; i = step_from(steps_[i].second)) {
        progress.check();
        is_used[i] = true;
        if (const auto chord = thinner.add(point_on(steps_[i].second), silhouette_tolerance_mm))
          ring.push_back(chord->to);
      }
    }
    return all;
  }

 private:
  /// The line between two neighbouring cells: twice the first one's index, and 1 more if the other
  /// is below it.
  using Side = std::size_t;
  using Step = std::pair<Side, Side>;

  [[nodiscard]] bool is_in(std::size_t cell) const { return grid_->values[cell] < level_; }

  void add_square(std::size_t cell) {
    const std::size_t below = cell + grid_->columns;
    const std::array corners{is_in(cell), is_in(cell + 1), is_in(below + 1), is_in(below)};
    if (corners[0] == corners[1] && corners[1] == corners[2] && corners[2] == corners[3]) return;
    const std::array<Side, 4> sides{2 * cell, 2 * cell + 3, 2 * below, 2 * cell + 1};
    for (std::size_t leave = 0; leave < 4; ++leave) {
      if (!corners[leave] || corners[(leave + 1) % 4]) continue;
      std::size_t enter = leave + 1;
      while (!corners[(enter + 1) % 4]) ++enter;
      steps_.emplace_back(sides[leave], sides[enter % 4]);
    }
  }

  [[nodiscard]] std::size_t step_from(Side side) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(steps_, side, {}, &Step::first) -
                                    steps_.begin());
  }

  [[nodiscard]] Point point_on(Side side) const {
    const std::size_t first = side / 2;
    const std::size_t second = first + (side % 2 == 0 ? 1 : grid_->columns);
    const auto middle = [&](std::size_t cell) {
      return grid_->middle_of(cell % grid_->columns, cell / grid_->columns);
    };
    const float start = grid_->values[first];
    return mix(middle(first), middle(second), (level_ - start) / (grid_->values[second] - start));
  }

  const Grid* grid_;
  float level_;
  std::vector<Step> steps_;
};

}  // namespace

Silhouette silhouette_of(const std::vector<Polyline>& lines, double margin_mm, double gap_mm,
                         const Progress& progress) {
  if (lines.empty()) return {};
  // The lines are thickened until the gaps close, and what is too much is taken off again.
  constexpr double most_cells = 1.2e7;
  const double wanted_mm = std::max({margin_mm, gap_mm / 2, 0.3});
  const Point size = bounds(lines).grown(wanted_mm).size();
  const double cell_mm =
      std::max(std::clamp(wanted_mm / 4, 0.1, 0.4), std::sqrt(size.x * size.y / most_cells));
  const double reach_mm = std::max(wanted_mm, 2 * cell_mm);
  const Grid distances =
      distances_to(lines, bounds(lines).grown(reach_mm + 2 * cell_mm), cell_mm, progress);
  const Rings thickened =
      LevelTracer(distances, static_cast<float>(reach_mm), progress).rings(progress);
  // The grid cuts corners off curves, and the margin is promised.
  const double error_mm = silhouette_tolerance_mm + cell_mm * cell_mm / (2 * reach_mm);
  return {filled(thickened, FillRule::positive, progress), margin_mm + error_mm - reach_mm};
}

}  // namespace inkfield
