#include "paths/ink_ledger.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>
#include "paths/fragment.h"
#include "paths/stamp_kernel.h"

namespace inkfield {

namespace {

/// In samples. A nib that is finer than the grid must still meet a sample wherever it is.
constexpr double least_radius = 0.75;

}  // namespace

Zone::Zone(const Drawing& drawing, double pitch, double pace_nibs)
    : grid_(grid_over(drawing.page.size, pitch)), marks_(grid_.columns, grid_.rows) {
  for (const Layer& layer : drawing.layers) {
    if (!layer.strokes.empty())
      reach_mm_ = std::max(reach_mm_, (layer.pen.coat_width() + pace_of(layer.pen, pace_nibs)) / 2);
  }
}

bool Zone::mark_over(int least, const CoatRaster& coats, const SampleGrid& grid,
                     const Progress& progress) {
  const double reach = (reach_mm_ + grid.pitch * std::numbers::sqrt2 / 2) / grid_.pitch;
  bool has_marked = false;
  std::array<std::size_t, 4> last{};
  coats.each_over(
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

InkLedger::InkLedger(const Drawing& drawing, const SampleGrid& grid)
    : grid_(grid), coats_(grid.columns, grid.rows) {
  for (const Layer& layer : drawing.layers) {
    const bool is_used = !layer.strokes.empty();
    covers_.push_back({std::max(layer.pen.coat_width() / 2 / grid.pitch, least_radius),
                       BoundingNib(grid, layer.pen.coat_width()).radius(),
                       {is_used ? grid.columns : 0, is_used ? grid.rows : 0}});
  }
}

void InkLedger::lay(std::size_t pen, const NibMove& move, int change) {
  Cover& cover = covers_[pen];
  add_under({move.segment, cover.bound_radius, move.settled_since}, change, grid_, coats_);
  add_under({move.segment, cover.radius}, change, grid_, cover.passes);
}

int InkLedger::lay_coats(std::size_t pen, const NibMove& move) {
  return add_under({move.segment, covers_[pen].bound_radius, move.settled_since}, 1, grid_, coats_);
}

int InkLedger::coats_under(std::size_t pen, const NibMove& move) {
  return most_under({move.segment, covers_[pen].bound_radius, move.settled_since}, grid_, coats_);
}

int InkLedger::coats_at_landing(const NibMove& move) const {
  if (!move.lands) return 0;
  const auto [column, row] = grid_.nearest(move.segment.from);
  return coats_.value_at(column, row);
}

bool InkLedger::adds_ink(std::size_t pen, const NibMove& move, double nib_share) {
  Cover& cover = covers_[pen];
  return has_zero_under({move.segment, std::max(cover.radius * nib_share, least_radius)}, grid_,
                        cover.passes);
}

double InkLedger::reach() const {
  double widest = 0;
  for (const Cover& cover : covers_) widest = std::max({widest, cover.radius, cover.bound_radius});
  return widest;
}

}  // namespace inkfield
