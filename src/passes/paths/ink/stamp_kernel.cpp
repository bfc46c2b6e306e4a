#include "paths/ink/stamp_kernel.h"

#include <algorithm>
#include <array>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "paths/ink/stamp_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t tile_side = CoatRaster::side;
using Floats = hn::CappedTag<float, 16>;
template <class Cell>
using Counts = hn::CappedTag<Cell, tile_side>;

/// For up to a tile's height of rows, the columns that a stamp takes and those that it leaves out.
/// They count from an origin near the stamp, where floats are exact enough.
struct RowSpans {
  // Each lane that is read has been stored, and clearing them would take as long as that.
  std::array<std::int32_t, tile_side> begin;
  std::array<std::int32_t, tile_side> end;
  std::array<std::int32_t, tile_side> settled_begin;
  std::array<std::int32_t, tile_side> settled_end;
};

HWY_INLINE hn::Vec<Floats> all(double value) {
  return hn::Set(Floats{}, static_cast<float>(value));
}

/// Half the width of a disc, at so far below its centre.
HWY_INLINE hn::Vec<Floats> half_width(double radius, hn::Vec<Floats> down) {
  return hn::Sqrt(hn::Max(all(0), hn::Sub(all(radius * radius), hn::Mul(down, down))));
}

HWY_INLINE void store_next_column(hn::Vec<Floats> x, std::int32_t* to) {
  const hn::RebindToSigned<Floats> whole;
  hn::StoreU(hn::ConvertTo(whole, hn::Max(all(0), hn::Add(x, all(1)))), whole, to);
}

HWY_INLINE void find_spans(const Stamp& stamp, Point origin, std::size_t rows, RowSpans& spans) {
  const Point from = stamp.segment.from - origin;
  const Point to = stamp.segment.to - origin;
  const Point top = from.y > to.y ? to : from;
  const Point bottom = from.y > to.y ? from : to;
  const Point along = bottom - top;
  const double size = length(along);
  const Point side = quarter_turn(along) * (size > 0 ? stamp.radius / size : 0);
  const double per_row = 1 / std::max(along.y, 1e-20);
  const Point since = stamp.settled_since.value_or(stamp.segment.from) - origin;
  const double settled_radius = stamp.settled_since ? stamp.radius : 0;

  for (std::size_t row = 0; row < rows; row += hn::Lanes(Floats{})) {
    const auto y = hn::Iota(Floats{}, static_cast<float>(row));
    const auto at_top = half_width(stamp.radius, hn::Sub(y, all(top.y)));
    const auto at_bottom = half_width(stamp.radius, hn::Sub(y, all(bottom.y)));
    // Going down, each edge is the top's circle, then a straight side, then the bottom's circle.
    const auto left = hn::Mul(hn::Sub(y, all(top.y + side.y)), all(per_row));
    const auto right = hn::Mul(hn::Sub(y, all(top.y - side.y)), all(per_row));
    store_next_column(
        hn::IfThenElse(hn::Lt(left, all(0)), hn::Sub(all(top.x), at_top),
                       hn::IfThenElse(hn::Lt(left, all(1)),
                                      hn::Add(all(top.x + side.x), hn::Mul(left, all(along.x))),
                                      hn::Sub(all(bottom.x), at_bottom))),
        &spans.begin[row]);
    store_next_column(
        hn::IfThenElse(hn::Lt(right, all(0)), hn::Add(all(top.x), at_top),
                       hn::IfThenElse(hn::Lt(right, all(1)),
                                      hn::Add(all(top.x - side.x), hn::Mul(right, all(along.x))),
                                      hn::Add(all(bottom.x), at_bottom))),
        &spans.end[row]);
    const auto at_start = from.y > to.y ? at_bottom : at_top;
    const auto at_since = half_width(settled_radius, hn::Sub(y, all(since.y)));
    store_next_column(hn::Max(hn::Sub(all(from.x), at_start), hn::Sub(all(since.x), at_since)),
                      &spans.settled_begin[row]);
    store_next_column(hn::Min(hn::Add(all(from.x), at_start), hn::Add(all(since.x), at_since)),
                      &spans.settled_end[row]);
  }
}

/// The lanes whose columns, counted from `first`, are from `begin` up to `end`.
template <class Cell>
HWY_INLINE hn::Mask<Counts<Cell>> within(int first, std::int32_t begin, std::int32_t end) {
  const hn::RebindToSigned<Counts<Cell>> columns;
  const auto before = [&](std::int32_t column) {
    const int lane = std::clamp(column - first, 0, static_cast<int>(tile_side));
    return hn::Lt(hn::Iota(columns, 0), hn::Set(columns, static_cast<hwy::MakeSigned<Cell>>(lane)));
  };
  return hn::RebindMask(Counts<Cell>{}, hn::AndNot(before(begin), before(end)));
}

/// Calls `visit(cells, inside)` for the rows of one tile, whose first column is `offset` from the
/// spans' origin.
template <class Cell>
HWY_INLINE void each_row_in_tile(const Stamp& stamp, const RowSpans& spans, std::size_t rows,
                                 std::size_t offset, Cell* cells, const auto& visit) {
  const std::size_t lanes = hn::Lanes(Counts<Cell>{});
  for (std::size_t lane = 0; lane < tile_side; lane += lanes) {
    const auto first = static_cast<int>(offset + lane);
    for (std::size_t row = 0; row < rows; ++row) {
      // A row that the stamp misses is not worth fetching from memory.
      if (spans.end[row] <= first || spans.begin[row] >= first + static_cast<int>(lanes)) continue;
      auto inside = within<Cell>(first, spans.begin[row], spans.end[row]);
      if (stamp.settled_since)
        inside = hn::AndNot(within<Cell>(first, spans.settled_begin[row], spans.settled_end[row]),
                            inside);
      visit(cells + row * tile_side + lane, inside);
    }
  }
}

template <class Cell>
HWY_INLINE void each_row_under(const Stamp& stamp, const SampleGrid& grid,
                               TiledRaster<Cell>& raster, const auto& visit) {
  const Box box = bounds_of(stamp.segment).grown(stamp.radius);
  const Range rows = samples_in(box.low.y, box.high.y, grid.rows);
  const Range columns = samples_in(box.low.x, box.high.x, grid.columns);
  const std::size_t first = columns.begin / tile_side * tile_side;
  RowSpans spans;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t row = rows.begin; row < rows.end;) {
    const std::size_t count = std::min(rows.end - row, tile_side - row % tile_side);
    find_spans(stamp, {static_cast<double>(first), static_cast<double>(row)}, count, spans);
    for (std::size_t column = first; column < columns.end; column += tile_side)
      each_row_in_tile(stamp, spans, count, column - first, &raster.at(column, row), visit);
    row += count;
  }
}

using CoatLanes = Counts<std::uint16_t>;
using PassLanes = Counts<std::uint8_t>;

HWY_INLINE int largest_of(hn::Vec<CoatLanes> coats) {
  std::array<std::uint16_t, hn::MaxLanes(CoatLanes{})> lanes{};
  hn::StoreU(coats, CoatLanes{}, lanes.data());
  std::uint16_t largest = 0;
  for (const std::uint16_t lane : lanes) largest = std::max(largest, lane);
  return largest;
}

int add_coats_in_lanes(const Stamp& stamp, int change, const SampleGrid& grid, CoatRaster& raster) {
  const CoatLanes lanes;
  auto most = hn::Zero(lanes);
  each_row_under(stamp, grid, raster, [&](std::uint16_t* cells, auto inside) HWY_ATTR {
    const auto step =
        hn::IfThenElseZero(inside, hn::Set(lanes, static_cast<std::uint16_t>(change)));
    const auto own = hn::Add(hn::LoadU(lanes, cells), step);
    hn::StoreU(own, lanes, cells);
    most = hn::Max(most, hn::IfThenElseZero(inside, own));
  });
  return largest_of(most);
}

int most_in_lanes(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster) {
  auto most = hn::Zero(CoatLanes{});
  each_row_under(stamp, grid, raster, [&](const std::uint16_t* cells, auto inside) HWY_ATTR {
    most = hn::Max(most, hn::IfThenElseZero(inside, hn::LoadU(CoatLanes{}, cells)));
  });
  return largest_of(most);
}

void add_passes_in_lanes(const Stamp& stamp, int change, const SampleGrid& grid,
                         PassRaster& raster) {
  const PassLanes lanes;
  each_row_under(stamp, grid, raster, [&](std::uint8_t* cells, auto inside) HWY_ATTR {
    const auto own = hn::LoadU(lanes, cells);
    const auto step = hn::IfThenElseZero(inside, hn::Set(lanes, 1));
    hn::StoreU(change > 0 ? hn::SaturatedAdd(own, step) : hn::SaturatedSub(own, step), lanes,
               cells);
  });
}

int zeros_in_lanes(const Stamp& stamp, const SampleGrid& grid, PassRaster& raster) {
  const PassLanes lanes;
  std::size_t zeros = 0;
  each_row_under(stamp, grid, raster, [&](const std::uint8_t* cells, auto inside) HWY_ATTR {
    zeros +=
        hn::CountTrue(lanes, hn::And(inside, hn::Eq(hn::LoadU(lanes, cells), hn::Zero(lanes))));
  });
  return static_cast<int>(zeros);
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(add_coats_in_lanes);
HWY_EXPORT(most_in_lanes);
HWY_EXPORT(add_passes_in_lanes);
HWY_EXPORT(zeros_in_lanes);

int add_under(const Stamp& stamp, int change, const SampleGrid& grid, CoatRaster& raster) {
  return HWY_DYNAMIC_DISPATCH(add_coats_in_lanes)(stamp, change, grid, raster);
}

int most_under(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster) {
  return HWY_DYNAMIC_DISPATCH(most_in_lanes)(stamp, grid, raster);
}

void add_under(const Stamp& stamp, int change, const SampleGrid& grid, PassRaster& raster) {
  HWY_DYNAMIC_DISPATCH(add_passes_in_lanes)(stamp, change, grid, raster);
}

int zeros_under(const Stamp& stamp, const SampleGrid& grid, PassRaster& raster) {
  return HWY_DYNAMIC_DISPATCH(zeros_in_lanes)(stamp, grid, raster);
}

}  // namespace inkfield
#endif
