#include "paths/limit/zone.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>
#include "paths/ink/fragment.h"

namespace inkfield {

Zone::Zone(const Drawing& drawing, double pitch, double pace_nibs)
    : grid_(grid_over(drawing.page.size, pitch)), marks_(grid_.columns, grid_.rows) {
  for (const Layer& layer : drawing.layers) {
    if (!layer.strokes.empty())
      reach_mm_ = std::max(reach_mm_, (layer.pen.coat_width() + pace_of(layer.pen, pace_nibs)) / 2);
  }
}

bool Zone::mark_over(int least, const CoatBound& bound, const Progress& progress) {
  const SampleGrid& grid = bound.grid();
  const double reach = (reach_mm_ + grid.pitch * std::numbers::sqrt2 / 2) / grid_.pitch;
  bool has_marked = false;
  std::array<std::size_t, 4> last{};
  bound.coats().each_over(
      static_cast<std::uint16_t>(least), [&](std::size_t column, std::size_t row, int /*coats*/) {
        progress.check();
        has_marked = true;
        const Point center =
            (Point{static_cast<double>(column), static_cast<double>(row)} - grid.in_samples({})) *
            (grid.pitch / grid_.pitch);
        const Range rows = samples_in(center.y - reach - 1, center.y + reach, grid_.rows);
        const Range columns = samples_in(center.x - reach - 1, center.x + reach, grid_.columns);
        const std::array block{rows.begin, rows.end, columns.begin, columns.end};
        if (std::exchange(last, block) == block) return;
        for (std::size_t y = rows.begin; y < rows.end; ++y)
          marks_.each_in_row(y, columns, [](std::uint8_t& mark) { mark = 1; });
      });
  return has_marked;
}

bool Zone::holds(Segment pace) const {
  if (is_whole_) return true;
  const Point middle = (pace.from + pace.to) / (2 * grid_.pitch);
  return marks_.value_at(static_cast<std::size_t>(static_cast<int>(middle.x)),
                         static_cast<std::size_t>(static_cast<int>(middle.y))) != 0;
}

}  // namespace inkfield
