#include "paths/ink_ledger.h"

#include <algorithm>
#include <numbers>
#include "paths/fragment.h"

namespace inkfield {

namespace {

/// In samples. A nib that is finer than the grid must still meet a sample wherever it is.
constexpr double least_radius = 0.75;

}  // namespace

Zone::Zone(const Drawing& drawing, double pitch, double pace_nibs)
    : grid_(grid_over(drawing.page.size, pitch)), marks_(grid_.columns, grid_.rows) {
  for (const Layer& layer : drawing.layers) {
    if (!layer.strokes.empty())
      reach_mm_ = std::max(reach_mm_, (layer.pen.width + pace_of(layer.pen, pace_nibs)) / 2);
  }
}

bool Zone::mark_over(int least, const CoatRaster& coats, const SampleGrid& grid,
                     const Progress& progress) {
  const double reach = (reach_mm_ + grid.pitch * std::numbers::sqrt2 / 2) / grid_.pitch;
  bool has_marked = false;
  coats.each_over(
      static_cast<std::uint16_t>(least), [&](std::size_t column, std::size_t row, int /*coats*/) {
        progress.check();
        has_marked = true;
        const Point center =
            (Point{static_cast<double>(column), static_cast<double>(row)} - grid.in_samples({})) *
            (grid.pitch / grid_.pitch);
        const Range rows = samples_in(center.y - reach - 1, center.y + reach, grid_.rows);
        const Range columns = samples_in(center.x - reach - 1, center.x + reach, grid_.columns);
        for (std::size_t y = rows.begin; y < rows.end; ++y)
          marks_.each_in_row(y, columns, [](std::uint8_t& mark) { mark = 1; });
      });
  return has_marked;
}

bool Zone::holds(Segment pace) const {
  const Point middle = (pace.from + pace.to) / (2 * grid_.pitch);
  return marks_.value_at(static_cast<std::size_t>(static_cast<int>(middle.x)),
                         static_cast<std::size_t>(static_cast<int>(middle.y))) != 0;
}

InkLedger::InkLedger(const Drawing& drawing, const SampleGrid& grid)
    : grid_(grid), coats_(grid.columns, grid.rows) {
  for (const Layer& layer : drawing.layers) {
    const bool is_used = !layer.strokes.empty();

    covers_.push_back({std::max(layer.pen.width / 2 / grid.pitch, least_radius),
                       {is_used ? grid.columns : 0, is_used ? grid.rows : 0}});
  }
}

int InkLedger::lay(std::size_t pen, const BoundingNib& nib, const NibMove& move, int change) {
  const auto apply = [change](std::uint16_t& cell) {
    cell = static_cast<std::uint16_t>(cell + change);
  };
  int most = 0;
  nib.each_coated(move, [&](std::size_t row, Range columns) {
    coats_.each_in_row(row, columns, [&](std::uint16_t& cell) {
      apply(cell);
      most = std::max<int>(most, cell);
    });
  });
  Cover& cover = covers_[pen];
  each_row_of_capsule(move.segment, cover.radius, grid_, [&](std::size_t row, Range columns) {
    cover.passes.each_in_row(row, columns, apply);
  });
  return most;
}

int InkLedger::coats_under(const BoundingNib& nib, const NibMove& move) {
  int most = 0;
  nib.each_coated(move, [&](std::size_t row, Range columns) {
    coats_.each_in_row(row, columns, [&](std::uint16_t cell) { most = std::max<int>(most, cell); });
  });
  return most;
}

bool InkLedger::adds_ink(std::size_t pen, const NibMove& move, double nib_share) {
  Cover& cover = covers_[pen];
  bool is_dry = false;
  each_row_of_capsule(move.segment, std::max(cover.radius * nib_share, least_radius), grid_,
                      [&](std::size_t row, Range columns) {
                        if (is_dry) return;
                        cover.passes.each_in_row(row, columns, [&](std::uint16_t passes) {
                          is_dry = is_dry || passes == 0;
                        });
                      });
  return is_dry;
}

}  // namespace inkfield
