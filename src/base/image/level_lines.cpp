#include "image/level_lines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace inkfield {
namespace {

/// The line between two neighbouring cells: twice the first one's index, and 1 more if the other is
/// below it.
using GridSide = std::size_t;

/// Gathers the steps of one level from side to side, and chains them.
class LevelTracer {
 public:
  LevelTracer(const Grid& grid, float level) : grid_(&grid), level_(level) {}

  void add_square(std::size_t cell) {
    const std::size_t below = cell + grid_->columns;
    const std::array corners{is_in(cell), is_in(cell + 1), is_in(below + 1), is_in(below)};
    if (corners[0] == corners[1] && corners[1] == corners[2] && corners[2] == corners[3]) return;
    const std::array<GridSide, 4> sides{2 * cell, 2 * cell + 3, 2 * below, 2 * cell + 1};
    for (std::size_t leave = 0; leave < 4; ++leave) {
      if (!corners[leave] || corners[(leave + 1) % 4]) continue;
      std::size_t enter = leave + 1;
      while (!corners[(enter + 1) % 4]) ++enter;
      steps_.emplace_back(sides[leave], sides[enter % 4]);
    }
  }

  [[nodiscard]] std::vector<Polyline> lines(const Progress& progress) {
    std::ranges::sort(steps_, progress.less());
    const std::size_t count = steps_.size();
    std::vector<std::size_t> next(count);
    std::vector<bool> follows_one(count + 1);
    for (std::size_t i = 0; i < count; ++i)
      follows_one[next[i] = step_from(steps_[i].second)] = true;
    std::vector<Polyline> all;
    std::vector<bool> is_used(count);
    for (const bool takes_rings : {false, true}) {
      for (std::size_t start = 0; start < count; ++start) {
        if (is_used[start] || follows_one[start] != takes_rings) continue;
        progress.check();
        Polyline& line = all.emplace_back(1, point_on(steps_[start].first));
        for (std::size_t i = start; i < count && !is_used[i]; i = next[i]) {
          is_used[i] = true;
          line.push_back(point_on(steps_[i].second));
        }
      }
    }
    return all;
  }

 private:
  using Step = std::pair<GridSide, GridSide>;

  [[nodiscard]] bool is_in(std::size_t cell) const { return grid_->values[cell] < level_; }

  /// The count of steps, if none leaves that side.
  [[nodiscard]] std::size_t step_from(GridSide side) const {
    const auto found = std::ranges::lower_bound(steps_, side, {}, &Step::first);
    return found != steps_.end() && found->first == side
               ? static_cast<std::size_t>(found - steps_.begin())
               : steps_.size();
  }

  [[nodiscard]] Point point_on(GridSide side) const {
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

std::vector<Polyline> level_lines(const Grid& grid, float first, double interval,
                                  const Progress& progress) {
  std::vector<LevelTracer> tracers{{grid, first}};
  const auto levels_up_to = [&](float value) {
    return value < first ? 0 : 1 + static_cast<std::size_t>((value - first) / interval);
  };
  for (std::size_t y = 0; y + 1 < grid.rows; ++y) {
    progress.check();
    const auto upper = grid.row(y);
    const auto lower = grid.row(y + 1);
    for (std::size_t x = 0; x + 1 < grid.columns; ++x) {
      const auto [low, high] = std::minmax({upper[x], upper[x + 1], lower[x], lower[x + 1]});
      for (std::size_t level = levels_up_to(low), end = levels_up_to(high); level < end; ++level) {
        while (tracers.size() <= level)
          tracers.emplace_back(
              grid, static_cast<float>(first + interval * static_cast<double>(tracers.size())));
        tracers[level].add_square(y * grid.columns + x);
      }
    }
  }
  std::vector<std::vector<Polyline>> by_level(tracers.size());
  each_in_parallel(tracers.size(), 1,
                   [&](std::size_t i) { by_level[i] = tracers[i].lines(progress); });
  std::vector<Polyline> lines;
  for (std::vector<Polyline>& own : by_level) std::ranges::move(own, std::back_inserter(lines));
  return lines;
}

}  // namespace inkfield
