#include "image/distance.h"

#include <algorithm>
#include <cmath>

namespace inkfield {
namespace {

/// Each cell holds the nearest point of a line that it has heard of, and hands that on to its
/// neighbours: Danielsson's transform, with points that need not lie on the grid.
class NearestPoints {
 public:
  explicit NearestPoints(const Grid& cells)
      : cells_(&cells),
        step_x_(static_cast<float>(cells.cell_size().x)),
        step_y_(static_cast<float>(cells.cell_size().y)),
        offsets_(cells.columns * cells.rows) {}

  /// Tells the four cells round each stretch of `segment` about it.
  void add(Segment segment) {
    const Point step = segment.to - segment.from;
    const double squared = dot(step, step);
    const Point in_cells{step.x * cells_->cells_per_unit.x, step.y * cells_->cells_per_unit.y};
    const int samples = static_cast<int>(std::max(std::abs(in_cells.x), std::abs(in_cells.y))) + 1;
    for (int sample = 0; sample <= samples; ++sample) {
      const Point place = segment.from + step * (1.0 * sample / samples) - cells_->box.low;
      const std::size_t left = before(place.x * cells_->cells_per_unit.x, cells_->columns);
      const std::size_t top = before(place.y * cells_->cells_per_unit.y, cells_->rows);
      for (const std::size_t y : {top, top + 1}) {
        for (const std::size_t x : {left, left + 1}) {
          const Point start = segment.from - cells_->middle_of(x, y);
          const double share = squared > 0 ? std::clamp(-dot(start, step) / squared, 0.0, 1.0) : 0;
          const Point offset = start + step * share;
          offsets_[y * cells_->columns + x].offer(static_cast<float>(offset.x),
                                                  static_cast<float>(offset.y));
        }
      }
    }
  }

  void spread(const Progress& progress) {
    const std::size_t rows = cells_->rows;
    for (std::size_t y = 0; y < rows; ++y) {
      progress.check();
      if (y > 0) hand_on(y - 1, y, -step_y_);
      sweep(y);
    }
    for (std::size_t y = rows - 1; y-- > 0;) {
      progress.check();
      hand_on(y + 1, y, step_y_);
      sweep(y);
    }
  }

  [[nodiscard]] float distance_at(std::size_t x, std::size_t y) const {
    return std::sqrt(offsets_[y * cells_->columns + x].squared);
  }

 private:
  struct Offset {
    float x = 1e9F;
    float y = 0;
    float squared = 1e18F;

    void offer(float other_x, float other_y) {
      const float other = other_x * other_x + other_y * other_y;
      if (other < squared) *this = {other_x, other_y, other};
    }
  };

  /// The first of the two cells whose middles lie on either side of a position.
  static std::size_t before(double position, std::size_t count) {
    return static_cast<std::size_t>(
        static_cast<int>(std::clamp(position - 0.5, 0.0, static_cast<double>(count - 2))));
  }

  [[nodiscard]] std::span<Offset> row(std::size_t y) {
    return std::span(offsets_).subspan(y * cells_->columns, cells_->columns);
  }

  void hand_on(std::size_t from_row, std::size_t to_row, float rise) {
    const std::span<Offset> from = row(from_row);
    const std::span<Offset> to = row(to_row);
    for (std::size_t x = 0; x < to.size(); ++x) {
      to[x].offer(from[x].x, from[x].y + rise);
      if (x > 0) to[x].offer(from[x - 1].x - step_x_, from[x - 1].y + rise);
      if (x + 1 < to.size()) to[x].offer(from[x + 1].x + step_x_, from[x + 1].y + rise);
    }
  }

  void sweep(std::size_t y) {
    const std::span<Offset> own = row(y);
    for (std::size_t x = 1; x < own.size(); ++x) own[x].offer(own[x - 1].x - step_x_, own[x - 1].y);
    for (std::size_t x = own.size() - 1; x-- > 0;)
      own[x].offer(own[x + 1].x + step_x_, own[x + 1].y);
  }

  const Grid* cells_;
  float step_x_;
  float step_y_;
  std::vector<Offset> offsets_;  // from each cell's middle
};

}  // namespace

Grid distances_to(const std::vector<Polyline>& lines, const Box& box, double cell_size,
                  const Progress& progress) {
  const auto cells_along = [&](double side) {
    return static_cast<std::size_t>(side / cell_size) + 3;
  };
  Grid grid(box, cells_along(box.size().x), cells_along(box.size().y));
  NearestPoints nearest(grid);
  for (const Polyline& line : lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      progress.check();
      nearest.add({line[i - 1], line[i]});
    }
  }
  nearest.spread(progress);
  fill_cells(grid, progress,
             [&](std::size_t x, std::size_t y) { return nearest.distance_at(x, y); });
  return grid;
}

}  // namespace inkfield
