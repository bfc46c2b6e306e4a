#include "image/arrival.h"

#include <bit>
#include <cmath>
#include <limits>
#include <queue>

namespace inkfield {
namespace {

constexpr float not_reached = std::numeric_limits<float>::infinity();

/// Its cells have a border round them, which the front never enters.
class MarchingFront {
 public:
  explicit MarchingFront(const Grid& slowness)
      : slowness_(&slowness), stride_(slowness.columns + 2), cells_(stride_ * (slowness.rows + 2)) {
    const auto side = static_cast<float>((slowness.cell_size().x + slowness.cell_size().y) / 2);
    for (std::size_t y = 0; y < slowness.rows; ++y) {
      for (std::size_t x = 0; x < slowness.columns; ++x)
        cells_[index_of(x, y)].crossing = side * slowness.row(y)[x];
    }
  }

  /// The cells nearby get their exact times, or the front would start out as a diamond.
  void start_at(Point place, std::size_t reach) {
    const Grid& grid = *slowness_;
    const Point offset = place - grid.box.low;
    const auto column = static_cast<std::size_t>(offset.x * grid.cells_per_unit.x);
    const auto row = static_cast<std::size_t>(offset.y * grid.cells_per_unit.y);
    const float slowness = grid.at(place);
    for (std::size_t y = row - std::min(row, reach); y < std::min(row + reach + 1, grid.rows);
         ++y) {
      for (std::size_t x = column - std::min(column, reach);
           x < std::min(column + reach + 1, grid.columns); ++x)
        offer(index_of(x, y), static_cast<float>(distance(place, grid.middle_of(x, y))) * slowness);
    }
  }

  Grid march(const Progress& progress) && {
    while (!queue_.empty()) {
      const std::size_t i = queue_.top() & 0xffffffffU;
      queue_.pop();
      if (cells_[i].crossing == 0) continue;
      if (i % 1024 == 0) progress.check();
      cells_[i].crossing = 0;
      for (const std::size_t next : {i - 1, i + 1, i - stride_, i + stride_}) {
        if (cells_[next].crossing > 0) offer(next, time_from_neighbours(next));
      }
    }
    return grid_like(*slowness_, progress,
                     [&](std::size_t x, std::size_t y) { return cells_[index_of(x, y)].time; });
  }

 private:
  struct Cell {
    float time = not_reached;
    float crossing = 0;  // the time that it takes; 0 once it is settled
  };

  [[nodiscard]] std::size_t index_of(std::size_t x, std::size_t y) const {
    return (y + 1) * stride_ + x + 1;
  }

  [[nodiscard]] float time_from_neighbours(std::size_t i) const {
    const float across = std::min(cells_[i - 1].time, cells_[i + 1].time);
    const float down = std::min(cells_[i - stride_].time, cells_[i + stride_].time);
    const float own = cells_[i].crossing;
    const float apart = std::abs(across - down);
    return apart < own ? (across + down + std::sqrt(2 * own * own - apart * apart)) / 2
                       : std::min(across, down) + own;
  }

  void offer(std::size_t i, float time) {
    if (time >= cells_[i].time) return;
    cells_[i].time = time;
    queue_.push(std::uint64_t{std::bit_cast<std::uint32_t>(time)} << 32U | i);
  }

  const Grid* slowness_;
  std::size_t stride_;
  std::vector<Cell> cells_;
  // The bits of a time, which sort as it does, and then a cell.
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue_;
};

}  // namespace

Grid arrival_times(const Grid& slowness, const std::vector<Polyline>& starts,
                   const Progress& progress) {
  MarchingFront front(slowness);
  for (const Polyline& line : starts) {
    front.start_at(slowness.box.nearest(line.front()), line.size() == 1 ? 8 : 1);
    for (std::size_t i = 1; i < line.size(); ++i) {
      progress.check();
      const int steps =
          1 + static_cast<int>(2 * distance(line[i - 1], line[i]) * slowness.cells_per_unit.x);
      for (int step = 1; step <= steps; ++step)
        front.start_at(slowness.box.nearest(mix(line[i - 1], line[i], 1.0 * step / steps)), 1);
    }
  }
  return std::move(front).march(progress);
}

}  // namespace inkfield
