#include "sim/neighbour_grid.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace inkfield {
namespace {

constexpr std::size_t points_for_a_thread = 6000;

}  // namespace

void NeighbourGrid::Axis::divide(double from, double to, double cell_size, std::size_t most_cells) {
  low = from;
  high = to;
  const double wanted = cell_size > 0 ? std::floor((to - from) / cell_size) : 1;
  cells = static_cast<std::size_t>(std::clamp(wanted, 1.0, static_cast<double>(most_cells)));
  cells_per_unit = cells > 1 ? static_cast<double>(cells) / (to - from) : 0;
}

std::size_t NeighbourGrid::Axis::cell(double at) const {
  const double index = (std::clamp(at, low, high) - low) * cells_per_unit;
  return std::min(static_cast<std::size_t>(index), cells - 1);
}

std::array<Range, 2> NeighbourGrid::Axis::touched(double from, double to, bool torus) const {
  if (!torus || (from >= low && to <= high)) return {Range{cell(from), cell(to) + 1}, Range{}};
  const double period = high - low;
  const Range first{0, cell(to > high ? to - period : to) + 1};
  const Range second{cell(from < low ? from + period : from), cells};
  if (to - from >= period || second.begin < first.end) return {Range{0, cells}, Range{}};
  return {first, second};
}

Box NeighbourGrid::collect_points(std::span<const Point> points,
                                  std::span<const std::uint32_t> members, const GridSpace& space) {
  constexpr Box float_range{{-1e30, -1e30}, {1e30, 1e30}};
  constexpr std::uint32_t left_out = ~0U;
  entries_.resize(members.size());
  Box box;
  bool has_strays = false;
  std::mutex mutex;
  in_parallel({0, members.size()}, points_for_a_thread, [&](Range piece) {
    Box own;
    bool strays = false;
    for (std::size_t i = piece.begin; i < piece.end; ++i) {
      const Point p = space.torus ? wrapped(points[members[i]], space.box) : points[members[i]];
      if (float_range.contains(p)) {
        entries_[i] = {static_cast<float>(p.x), static_cast<float>(p.y), members[i], 0};
        own.include(p);
      } else {
        entries_[i].id = left_out;
        strays = true;
      }
    }
    const std::scoped_lock lock(mutex);
    has_strays = has_strays || strays;
    if (own.low.x > own.high.x) return;
    for (const Point corner : {own.low, own.high}) box.include(space.box.nearest(corner));
  });
  if (has_strays)
    std::erase_if(entries_, [](const CellPoint& entry) { return entry.id == left_out; });
  return space.torus || entries_.empty() ? space.box : box;
}

void NeighbourGrid::build(std::span<const Point> points, std::span<const std::uint32_t> members,
                          double reach, const GridSpace& space) {
  torus_ = space.torus;
  const Box box = collect_points(points, members, space);

  // Rows are tall enough to fill a vector from a short stretch. Columns are narrower, because a
  // row's candidates are one run however many cells that spans.
  const double spacing =
      std::sqrt(box.size().x * box.size().y / static_cast<double>(entries_.size() + 1));
  const double row_height = std::max(2 * spacing, reach / 2);
  rows_.divide(box.low.y, box.high.y, row_height, entries_.size() + 1);
  columns_.divide(box.low.x, box.high.x, row_height / 4, entries_.size() + 1);

  each_in_parallel(entries_.size(), points_for_a_thread, [&](std::size_t i) {
    CellPoint& entry = entries_[i];
    entry.cell =
        static_cast<std::uint32_t>(rows_.cell(entry.y) * columns_.cells + columns_.cell(entry.x));
  });
  sort_by_cell(entries_, rows_.cells * columns_.cells, order_);
}

std::vector<Range> NeighbourGrid::blocks(std::size_t longest) const {
  std::vector<Range> all;
  for (std::size_t row = 0; row < rows_.cells; ++row) {
    const std::size_t end = order_.cell_starts[(row + 1) * columns_.cells];
    for (std::size_t at = order_.cell_starts[row * columns_.cells]; at < end; at += longest) {
      all.push_back({at, std::min(at + longest, end)});
    }
  }
  return all;
}

Box NeighbourGrid::bounds_of(Range block) const {
  Box box;
  for (std::size_t i = block.begin; i < block.end; ++i) box.include({order_.x[i], order_.y[i]});
  return box;
}

void NeighbourGrid::candidates(const Box& box, double reach, std::vector<Range>& runs) const {
  // The kernels judge distance in floats, so the search reaches past their rounding.
  const double period = torus_ ? columns_.high - columns_.low + rows_.high - rows_.low : 0;
  const Box near = box.grown(reach + (reach + period) * 1e-6);
  const auto column_runs = columns_.touched(near.low.x, near.high.x, torus_);
  runs.clear();
  for (const Range rows : rows_.touched(near.low.y, near.high.y, torus_)) {
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      for (const Range columns : column_runs) {
        const Range run{order_.cell_starts[row * columns_.cells + columns.begin],
                        order_.cell_starts[row * columns_.cells + columns.end]};
        if (run.size() > 0) runs.push_back(run);
      }
    }
  }
}

}  // namespace inkfield
