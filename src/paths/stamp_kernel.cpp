#include "paths/stamp_kernel.h"

#include <algorithm>
#include <array>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "paths/stamp_kernel.cpp"
#include <hwy/foreach_target.h>  // compiles this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace inkfield::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t tile_side = CoatRaster::side;
using Floats = hn::CappedTag<float, 16>;
using Counts = hn::CappedTag<std::uint16_t, tile_side>;
using Columns = hn::RebindToSigned<Counts>;

/// For up to a tile's height of rows, the columns that a stamp takes and those that it leaves out.
/// They count from an origin near the stamp, where floats are exact enough.
struct Spans {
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

HWY_INLINE void find_spans(const Stamp& stamp, Point origin, std::size_t rows, Spans& spans) {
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

enum class Job : std::uint8_t { add, find_most, find_zero };

HWY_INLINE hn::Mask<Columns> within(hn::Vec<Columns> columns, std::int32_t begin,
                                    std::int32_t end) {
  return hn::AndNot(hn::Lt(columns, hn::Set(Columns{}, static_cast<std::int16_t>(begin))),
                    hn::Lt(columns, hn::Set(Columns{}, static_cast<std::int16_t>(end))));
}

/// Does the job on the rows of one tile, whose first column is `offset` from the spans' origin.
template <Job Kind>
HWY_INLINE hn::Vec<Counts> stamp_tile(const Spans& spans, std::size_t rows, std::size_t offset,
                                      int change, std::uint16_t* cells, hn::Vec<Counts> most) {
  const Counts counts;
  for (std::size_t lane = 0; lane < tile_side; lane += hn::Lanes(counts)) {
    const auto first = static_cast<std::int16_t>(offset + lane);
    const auto columns = hn::Iota(Columns{}, first);
    for (std::size_t row = 0; row < rows; ++row) {
      // A row that the stamp misses is not worth fetching from memory.
      if (spans.end[row] <= first ||
          spans.begin[row] >= first + static_cast<int>(hn::Lanes(counts)))
        continue;
      auto taken = within(columns, spans.begin[row], spans.end[row]);
      if constexpr (Kind != Job::find_zero)
        taken =
            hn::AndNot(within(columns, spans.settled_begin[row], spans.settled_end[row]), taken);
      const auto inside = hn::RebindMask(counts, taken);
      std::uint16_t* const place = cells + row * tile_side + lane;
      auto own = hn::LoadU(counts, place);
      if constexpr (Kind == Job::add) {
        own = hn::Add(
            own, hn::IfThenElseZero(inside, hn::Set(counts, static_cast<std::uint16_t>(change))));
        hn::StoreU(own, counts, place);
      }
      if constexpr (Kind == Job::find_zero) own = hn::SaturatedSub(hn::Set(counts, 1), own);
      most = hn::Max(most, hn::IfThenElseZero(inside, own));
    }
  }
  return most;
}

template <Job Kind>
HWY_INLINE int stamp_tiles(const Stamp& stamp, int change, const SampleGrid& grid,
                           CoatRaster& raster) {
  const Box box = bounds_of(stamp.segment).grown(stamp.radius);
  const Range rows = samples_in(box.low.y, box.high.y, grid.rows);
  const Range columns = samples_in(box.low.x, box.high.x, grid.columns);
  const std::size_t first = columns.begin / tile_side * tile_side;
  auto most = hn::Zero(Counts{});
  Spans spans;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  for (std::size_t row = rows.begin; row < rows.end;) {
    const std::size_t count = std::min(rows.end - row, tile_side - row % tile_side);
    find_spans(stamp, {static_cast<double>(first), static_cast<double>(row)}, count, spans);
    for (std::size_t column = first; column < columns.end; column += tile_side)
      most = stamp_tile<Kind>(spans, count, column - first, change, &raster.at(column, row), most);
    row += count;
  }
  std::array<std::uint16_t, hn::MaxLanes(Counts{})> lanes{};
  hn::StoreU(most, Counts{}, lanes.data());
  std::uint16_t largest = 0;
  for (const std::uint16_t lane : lanes) largest = std::max(largest, lane);
  return largest;
}

int add_in_lanes(const Stamp& stamp, int change, const SampleGrid& grid, CoatRaster& raster) {
  return stamp_tiles<Job::add>(stamp, change, grid, raster);
}

int most_in_lanes(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster) {
  return stamp_tiles<Job::find_most>(stamp, 0, grid, raster);
}

bool has_zero_in_lanes(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster) {
  return stamp_tiles<Job::find_zero>(stamp, 0, grid, raster) > 0;
}

}  // namespace
}  // namespace inkfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace inkfield {

HWY_EXPORT(add_in_lanes);
HWY_EXPORT(most_in_lanes);
HWY_EXPORT(has_zero_in_lanes);

int add_under(const Stamp& stamp, int change, const SampleGrid& grid, CoatRaster& raster) {
  return HWY_DYNAMIC_DISPATCH(add_in_lanes)(stamp, change, grid, raster);
}

int most_under(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster) {
  return HWY_DYNAMIC_DISPATCH(most_in_lanes)(stamp, grid, raster);
}

bool has_zero_under(const Stamp& stamp, const SampleGrid& grid, CoatRaster& raster) {
  return HWY_DYNAMIC_DISPATCH(has_zero_in_lanes)(stamp, grid, raster);
}

}  // namespace inkfield
#endif
