#include "geometry/polygon.h"

#include <algorithm>
#include <utility>

namespace inkfield {
namespace {

constexpr double index_margin_mm = 1e-6;

}  // namespace

Polygon::Polygon(Rings rings)
    : rings_(std::move(rings)),
      box_(bounds(rings_)),
      edges_(edges_of(rings_)),
      grid_(edges_, index_margin_mm),
      is_inside_(grid_.cells()) {
  // From left to right, since each cell's answer rests on the last empty cell before it.
  for (std::size_t cell = 0; cell < grid_.cells(); ++cell) {
    if (cell % grid_.columns() == 0 || !grid_.edges_in(cell).empty()) continue;
    is_inside_[cell] = is_inside_from(grid_.middle_of(cell), cell - 1);
  }
}

bool Polygon::contains(Point p) const {
  return box_.contains(p) &&
         is_inside_from(p, grid_.row_of(p.y) * grid_.columns() + grid_.column_of(p.x));
}

bool Polygon::is_inside_from(Point p, std::size_t cell) const {
  bool is_odd = false;
  for (;; --cell) {
    const auto members = grid_.edges_in(cell);
    if (members.empty()) return is_odd != is_inside_[cell];
    const std::size_t column = cell % grid_.columns();
    for (const std::uint32_t member : members) {
      const auto& [from, to] = edges_[member];
      if ((from.y <= p.y) == (to.y <= p.y)) continue;
      const double x = from.x + (to.x - from.x) * ((p.y - from.y) / (to.y - from.y));
      if (x < p.x && grid_.column_of(x) == column) is_odd = !is_odd;
    }
    if (column == 0) return is_odd;
  }
}

void Polygon::find_crossings(Segment segment, std::vector<double>& shares) const {
  constexpr double slack = 1e-9;  // so that no rounding lets a line slip through a corner
  const auto is_within = [](double share) { return share >= -slack && share <= 1 + slack; };
  const Point step = segment.to - segment.from;
  shares.clear();
  grid_.each_cell(segment, [&](std::size_t cell) {
    for (const std::uint32_t member : grid_.edges_in(cell)) {
      const Point along = edges_[member].to - edges_[member].from;
      const Point offset = edges_[member].from - segment.from;
      const double turn = cross(step, along);
      if (turn == 0 || !is_within(cross(offset, step) / turn)) continue;
      const double share = cross(offset, along) / turn;
      if (is_within(share)) shares.push_back(std::clamp(share, 0.0, 1.0));
    }
  });
  std::ranges::sort(shares);
  shares.erase(std::unique(shares.begin(), shares.end()), shares.end());
}

}  // namespace inkfield
