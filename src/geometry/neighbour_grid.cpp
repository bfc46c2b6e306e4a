#include "geometry/neighbour_grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace inkfield {
namespace {

struct Entry {
  float x;
  float y;
  std::uint32_t id;
  std::uint32_t cell;
};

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

void NeighbourGrid::build(std::span<const Point> points, std::span<const std::uint32_t> members,
                          double reach, const GridSpace& space) {
  constexpr Box float_range{{-1e30, -1e30}, {1e30, 1e30}};
  torus_ = space.torus;

  std::vector<Entry> entries;
  entries.reserve(members.size());
  Box box = torus_ ? space.box : Box{};
  for (const std::uint32_t id : members) {
    const Point p = torus_ ? wrapped(points[id], space.box) : points[id];
    if (!float_range.contains(p)) continue;
    entries.push_back({static_cast<float>(p.x), static_cast<float>(p.y), id, 0});
    box.include(space.box.nearest(p));
  }
  if (entries.empty()) box = space.box;

  // Rows are tall enough to fill a vector from a short stretch. Columns are narrower, because a
  // row's candidates are one run however many cells that spans.
  const double spacing =
      std::sqrt(box.size().x * box.size().y / static_cast<double>(entries.size() + 1));
  const double row_height = std::max(2 * spacing, reach / 2);
  rows_.divide(box.low.y, box.high.y, row_height, entries.size() + 1);
  columns_.divide(box.low.x, box.high.x, row_height / 4, entries.size() + 1);

  // A counting sort, which keeps the members of a cell in their own order.
  cell_starts_.assign(rows_.cells * columns_.cells + 2, 0);
  for (Entry& entry : entries) {
    entry.cell =
        static_cast<std::uint32_t>(rows_.cell(entry.y) * columns_.cells + columns_.cell(entry.x));
    ++cell_starts_[entry.cell + 2];
  }
  std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
  ids_.resize(entries.size());
  x_.assign(entries.size() + padding, 0);
  y_.assign(entries.size() + padding, 0);
  for (const Entry& entry : entries) {
    const std::uint32_t place = cell_starts_[entry.cell + 1]++;
    ids_[place] = entry.id;
    x_[place] = entry.x;
    y_[place] = entry.y;
  }
}

std::vector<Range> NeighbourGrid::blocks(std::size_t longest) const {
  std::vector<Range> all;
  for (std::size_t row = 0; row < rows_.cells; ++row) {
    const std::size_t end = cell_starts_[(row + 1) * columns_.cells];
    for (std::size_t at = cell_starts_[row * columns_.cells]; at < end; at += longest) {
      all.push_back({at, std::min(at + longest, end)});
    }
  }
  return all;
}

Box NeighbourGrid::bounds_of(Range block) const {
  Box box;
  for (std::size_t i = block.begin; i < block.end; ++i) box.include({x_[i], y_[i]});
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
        const Range run{cell_starts_[row * columns_.cells + columns.begin],
                        cell_starts_[row * columns_.cells + columns.end]};
        if (run.size() > 0) runs.push_back(run);
      }
    }
  }
}

}  // namespace inkfield
